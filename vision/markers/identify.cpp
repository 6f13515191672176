#include "vision/markers/identify.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "vision/markers/cell_evidence.h"
#include "vision/markers/large_marker.h"

namespace umpire::vision {
namespace {

// Pixels in a cell, at least, after merging: for telling the code, and for the last measurement.
constexpr double kDecodingPixels = 1.7;
constexpr double kMeasuringPixels = 3.6;
// Cells by which a mapping may be out at no loss of pixels.
constexpr double kMappingSlack = 0.3;
// A rival code is ruled out by one clean white cell, or two dark ones that may be hidden.
constexpr float kSafeLead = 0.9F;
// Where the cells leave any doubt, one of those that seem sure may be misread too.
constexpr float kWaryLead = 1.9F;
// A guess this good needs no rough fit first.
constexpr float kPlainCorrelation = 0.93F;

// One code, fitted to the pixels.
struct Hypothesis {
  Code code;
  PatternFit fit;
  CellEvidence evidence;
  bool rough = false;
};

bool IsSaturated(const Hypothesis& hypothesis) { return hypothesis.fit.overexposure > 1.3; }

// It is partly hidden, and a dark figure may be passing for ink in the rest: that fits badly, or
// the code is nearly all ink, as any other is once enough of it is covered.
bool MayHideMore(const Hypothesis& hypothesis, bool has_unlisted_rivals) {
  const int inner = hypothesis.code.cells.side - 2;
  return hypothesis.evidence.Visible() < 0.85 &&
         (5 * hypothesis.code.whites <= inner * inner ||
          (has_unlisted_rivals && hypothesis.fit.rms_residual > 0.06));
}

struct Rival {
  const Code* code = nullptr;
  float lead = 0;  // Of the hypothesis's own code, in sure cells.
};

// The codes that the cells do not rule out, the likeliest first.
std::vector<Rival> RivalsOf(const Hypothesis& hypothesis, std::span<const Code> codes,
                            float safe_lead = kSafeLead) {
  // Any other code differs in some cell, so if every cell is sure there is none.
  if (hypothesis.evidence.WeakestVote() >= safe_lead) return {};
  const WhiteCellSums votes(hypothesis.evidence.Votes(), hypothesis.code.cells.side);
  const float own = votes.Of(hypothesis.code.cells.bits);
  std::vector<Rival> rivals;
  for (const Code& code : codes) {
    const float lead = own - votes.Of(code.cells.bits);
    if (lead < safe_lead && code != hypothesis.code) rivals.push_back({&code, lead});
  }
  std::ranges::sort(rivals, {}, &Rival::lead);
  return rivals;
}

double Displacement(const PatternParameters& appearance, int side) {
  const cv::Matx33d& warp = appearance.cells_from_mapping;
  const double stray = std::max(std::abs(warp(0, 0) - 1) + std::abs(warp(0, 1)),
                                std::abs(warp(1, 1) - 1) + std::abs(warp(1, 0)));
  return std::max(std::abs(warp(0, 2)), std::abs(warp(1, 2))) + stray * side / 2;
}

// The pixels at one place, and the codes that have been fitted to them.
class Identification {
 public:
  Identification(const cv::Mat& grey, CellMapping mapping, int side, const CodeSets& code_sets,
                 WarpModel freedom)
      : grey_(grey),
        mapping_(std::move(mapping)),
        side_(side),
        code_sets_(code_sets),
        freedom_(freedom),
        patch_(Extract(kDecodingPixels, kMappingSlack)) {}

  std::optional<CodeReading> Read(const CodeGuess& guess) {
    if (!patch_) return std::nullopt;
    auto hypothesis = FollowEvidence(guess);
    if (!hypothesis || hypothesis->evidence.Contradictions() > 3 ||
        hypothesis->evidence.Visible() < 0.5)
      return std::nullopt;
    hypothesis = RefitWithoutOcclusions(*hypothesis);
    if (!hypothesis || !IsAMarker(*hypothesis)) return std::nullopt;
    const auto unlisted_rivals = RivalsOf(*hypothesis, code_sets_.family);
    if (!unlisted_rivals.empty() && unlisted_rivals.front().lead < -0.15F) return std::nullopt;
    CodeReading reading;
    const bool is_smudged = hypothesis->evidence.Smudges() > 0;
    const bool has_rivals = !RivalsOf(*hypothesis, code_sets_.expected).empty();
    if (is_smudged && has_rivals) return std::nullopt;
    if (is_smudged || has_rivals || MayHideMore(*hypothesis, !unlisted_rivals.empty())) {
      for (const Rival& rival : RivalsOf(*hypothesis, code_sets_.expected, kWaryLead))
        reading.rivals.push_back(rival.code->marker);
    }
    if (IsSaturated(*hypothesis)) AddRivalsThatFit(*hypothesis, reading.rivals);
    const auto fit = FitFinely(*hypothesis);
    const auto view = fit ? ViewOf(*fit, hypothesis->code, mapping_) : std::nullopt;
    if (!view) return std::nullopt;
    reading.view = *view;
    reading.view.visible = hypothesis->evidence.Visible();
    return reading;
  }

  [[nodiscard]] bool HasLargeCells() const { return patch_ && CellPixels() >= kLargeCellPixels; }

 private:
  // Of the picture's own pixels, along the direction in which there are fewest.
  [[nodiscard]] double CellPixels() const {
    return static_cast<double>(patch_->merged) / std::max(patch_->step_x, patch_->step_y);
  }

  [[nodiscard]] std::optional<PixelPatch> Extract(double cell_pixels, double slack) const {
    return ExtractPatch(grey_, mapping_, side_ / 2.0 + kMarginUsed + slack, cell_pixels);
  }

  // `used` is the patch, or the same with its hidden pixels masked.
  [[nodiscard]] std::optional<Hypothesis> FitCode(const PixelPatch& used, const Code& code,
                                                  const PatternFit& start,
                                                  WarpModel freedom) const {
    const bool rough = freedom == WarpModel::kRough;
    const bool is_last = !rough && !CanBeFiner();
    const auto fit =
        FitPattern(used, code.cells, start, freedom, rough ? 0.1 : (is_last ? 0 : 0.03));
    if (!fit || fit->rms_residual > 0.2) return std::nullopt;
    return Hypothesis{
        code,
        *fit,
        {ShadesOfCells(*patch_, code.cells, fit->appearance, fit->rms_residual), code.cells},
        rough};
  }

  // Moves from code to code for as long as the cells speak for another that is not yet tried.
  std::optional<Hypothesis> FollowEvidence(const CodeGuess& guess) {
    const Code* code = guess.code;
    WarpModel freedom = guess.correlation > kPlainCorrelation ? freedom_ : WarpModel::kRough;
    PatternFit start = InitialFit(*patch_, side_);
    for (int changes = 0;
         changes < (patch_->ceiling ? 5 : 3) && std::ranges::count(tried_, code) == 0; ++changes) {
      tried_.push_back(code);
      const auto hypothesis = FitCode(*patch_, *code, start, freedom);
      if (!hypothesis) break;
      const auto rivals = RivalsOf(*hypothesis, code_sets_.expected);
      if (rivals.empty() || rivals.front().lead >= 0) return hypothesis;
      code = rivals.front().code;
      start = hypothesis->fit;
      freedom = WarpModel::kRough;
    }
    return std::nullopt;
  }

  // The full fit, made again without the pixels that turn out to be hidden.
  std::optional<Hypothesis> RefitWithoutOcclusions(const Hypothesis& first) {
    std::optional<Hypothesis> hypothesis = first;
    if (const double moved = Displacement(first.fit.appearance, side_);
        moved > 1.5 * kMappingSlack) {
      auto wider = Extract(kDecodingPixels, 1.3 * moved);
      if (!wider) return std::nullopt;
      patch_ = std::move(wider);
      hypothesis = FitCode(*patch_, first.code, first.fit, WarpModel::kRough);
    }
    std::optional<CellEvidence> allowed_for;
    for (int pass = 0; hypothesis && pass < 2; ++pass) {
      const CellEvidence& evidence = hypothesis->evidence;
      const bool is_news =
          allowed_for ? !evidence.HasSameOcclusions(*allowed_for) : evidence.AnyOccluded();
      if (!is_news && !hypothesis->rough) break;
      allowed_for = evidence;
      PixelPatch clear = *patch_;
      evidence.MaskOcclusions(hypothesis->fit.appearance, clear);
      hypothesis = FitCode(clear, first.code, hypothesis->fit, freedom_);
    }
    return hypothesis;
  }

  [[nodiscard]] bool IsAMarker(const Hypothesis& hypothesis) const {
    const auto& terms = hypothesis.fit.appearance.terms;
    const float ink = terms[unknown::kBlack] / terms[unknown::kGain];
    const float blur = terms[unknown::kBlur] * std::max(patch_->step_x, patch_->step_y);
    const CellEvidence& evidence = hypothesis.evidence;
    // The less of it shows, the more exactly that part must be as printed.
    const double most_residual = evidence.Visible() < 0.75 ? 0.14 : 0.2;
    // A wrong code can hide many of its faults in burnt-out paper.
    const double most_fit_residual = IsSaturated(hypothesis) ? 0.09 : 0.13;
    return ink > -0.05F && ink < 1 && blur < 0.72F &&
           hypothesis.fit.rms_residual < most_fit_residual && evidence.Contradictions() == 0 &&
           evidence.RmsResidual() < most_residual && evidence.Visible() >= 0.62;
  }

  // With more light, a code with more ink looks the same, and single cells do not show that. So the
  // nearest codes are fitted afresh.
  void AddRivalsThatFit(const Hypothesis& hypothesis, std::vector<MarkerId>& rivals) const {
    constexpr std::size_t kMostTried = 4;
    std::vector<Rival> nearest = RivalsOf(hypothesis, code_sets_.expected, 2.5F);
    nearest.resize(std::min(nearest.size(), kMostTried));
    for (const Rival& rival : nearest) {
      const auto fit = FitPattern(*patch_, rival.code->cells, hypothesis.fit, freedom_, 0.03);
      if (fit && fit->rms_residual < 1.1 * hypothesis.fit.rms_residual)
        rivals.push_back(rival.code->marker);
    }
  }

  [[nodiscard]] bool CanBeFiner() const {
    return patch_->merged > BinningFor(CellPixels(), kMeasuringPixels);
  }

  // The last step or two, on finer pixels than the code needed.
  [[nodiscard]] std::optional<PatternFit> FitFinely(const Hypothesis& hypothesis) const {
    if (!CanBeFiner()) return hypothesis.fit;
    auto fine = Extract(kMeasuringPixels, Displacement(hypothesis.fit.appearance, side_));
    if (!fine) return std::nullopt;
    hypothesis.evidence.MaskOcclusions(hypothesis.fit.appearance, *fine);
    PatternFit start = hypothesis.fit;
    // Merging is itself a blur, whose variance is a twelfth of its width squared.
    const double ratio = static_cast<double>(patch_->merged) / fine->merged;
    float& blur = start.appearance.terms[unknown::kBlur];
    blur = static_cast<float>(
        std::sqrt(std::max(0.2, ratio * ratio * (blur * blur - 1.0 / 12) + 1.0 / 12)));
    return FitPattern(*fine, hypothesis.code.cells, start,
                      freedom_ == WarpModel::kSquare ? WarpModel::kPlace : freedom_, 0);
  }

  const cv::Mat& grey_;
  CellMapping mapping_;
  int side_;
  CodeSets code_sets_;
  WarpModel freedom_;
  std::optional<PixelPatch> patch_;
  std::vector<const Code*> tried_;
};

}  // namespace

std::optional<CodeReading> Identify(const cv::Mat& grey, const CellMapping& mapping,
                                    std::span<const CodeGuess> guesses, const CodeSets& code_sets,
                                    WarpModel freedom) {
  if (guesses.empty() || guesses.front().code == nullptr) return std::nullopt;
  Identification identification(grey, mapping, guesses.front().code->cells.side, code_sets,
                                freedom);
  std::optional<CodeReading> reading;
  for (const CodeGuess& guess : guesses) {
    if (reading || guess.code == nullptr || guess.correlation < guesses.front().correlation - 0.06)
      break;
    reading = identification.Read(guess);
  }
  if (reading && reading->rivals.empty()) return reading;
  // Only a guess that is nearly right can be of a marker with nothing lying across it.
  if (guesses.front().correlation < 0.8F || !identification.HasLargeCells()) return reading;
  const auto large = ReadLargeMarker(grey, mapping, code_sets, freedom);
  return large ? CodeReading{*large} : reading;
}

}  // namespace umpire::vision
