#include "vision/markers/identify.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "vision/markers/cell_evidence.h"
#include "vision/markers/large_marker.h"

namespace umpire::vision {
namespace {

// Pixels in a cell, at least, after merging: for telling the code, and for the last measurement.
constexpr double kTellingPixels = 1.7;
constexpr double kMeasuringPixels = 3.6;
// Cells by which a chart may be out at no loss of pixels.
constexpr double kChartSlack = 0.3;
// A rival code is ruled out by one clean white cell, or two dark ones that may be hidden.
constexpr float kSafeLead = 0.9F;
// Where the cells leave any doubt, one of those that seem sure may be misread too.
constexpr float kWaryLead = 1.9F;
// A guess this good needs no rough fit first.
constexpr float kPlainLikeness = 0.93F;

// One code, fitted to the pixels.
struct Trial {
  Code code;
  PatternFit fit;
  CellEvidence evidence;
  bool rough = false;
};

bool IsBurntOut(const Trial& trial) { return trial.fit.overexposure > 1.3; }

struct Rival {
  const Code* code = nullptr;
  float lead = 0;  // Of the trial's own code, in sure cells.
};

// The codes that the cells do not rule out, the likeliest first.
std::vector<Rival> RivalsOf(const Trial& trial, std::span<const Code> codes,
                            float safe_lead = kSafeLead) {
  // Any other code differs in some cell, so if every cell is sure there is none.
  if (trial.evidence.WeakestVote() >= safe_lead) return {};
  const WhiteSum votes(trial.evidence.Votes(), trial.code.cells.side);
  const float own = votes.Of(trial.code.cells.bits);
  std::vector<Rival> rivals;
  for (const Code& code : codes) {
    const float lead = own - votes.Of(code.cells.bits);
    if (lead < safe_lead && code != trial.code) rivals.push_back({&code, lead});
  }
  std::ranges::sort(rivals, {}, &Rival::lead);
  return rivals;
}

double Displacement(const Appearance& appearance, int side) {
  const cv::Matx33d& warp = appearance.cells_from_chart;
  const double stray = std::max(std::abs(warp(0, 0) - 1) + std::abs(warp(0, 1)),
                                std::abs(warp(1, 1) - 1) + std::abs(warp(1, 0)));
  return std::max(std::abs(warp(0, 2)), std::abs(warp(1, 2))) + stray * side / 2;
}

// The pixels at one place, and the trials made on them.
class Examination {
 public:
  Examination(const cv::Mat& grey, Chart chart, int side, const Suspects& suspects, Freedom freedom)
      : grey_(grey),
        chart_(std::move(chart)),
        side_(side),
        suspects_(suspects),
        freedom_(freedom),
        patch_(Cut(kTellingPixels, kChartSlack)) {}

  std::optional<Reading> Read(const Guess& guess) {
    if (!patch_) return std::nullopt;
    auto trial = FollowEvidence(guess);
    if (!trial || trial->evidence.Contradictions() > 3 || trial->evidence.Visible() < 0.5)
      return std::nullopt;
    trial = Polish(*trial);
    if (!trial || !IsAMarker(*trial)) return std::nullopt;
    const auto strangers = RivalsOf(*trial, suspects_.family);
    if (!strangers.empty() && strangers.front().lead < -0.15F) return std::nullopt;
    Reading reading;
    const bool is_smudged = trial->evidence.Smudges() > 0;
    const bool has_rivals = !RivalsOf(*trial, suspects_.expected).empty();
    if (is_smudged && has_rivals) return std::nullopt;
    if (is_smudged || has_rivals) {
      for (const Rival& rival : RivalsOf(*trial, suspects_.expected, kWaryLead))
        reading.rivals.push_back(rival.code->marker);
    }
    if (IsBurntOut(*trial)) AddRivalsThatFit(*trial, reading.rivals);
    const auto fit = Measure(*trial);
    const auto view = fit ? ViewOf(*fit, trial->code, chart_) : std::nullopt;
    if (!view) return std::nullopt;
    reading.view = *view;
    reading.view.visible = trial->evidence.Visible();
    return reading;
  }

  [[nodiscard]] bool HasLargeCells() const { return patch_ && CellPixels() >= kLargeCellPixels; }

 private:
  // Of the picture's own pixels, along the direction in which there are fewest.
  [[nodiscard]] double CellPixels() const {
    return static_cast<double>(patch_->merged) / std::max(patch_->step_x, patch_->step_y);
  }

  [[nodiscard]] std::optional<PixelPatch> Cut(double cell_pixels, double slack) const {
    return CutPatch(grey_, chart_, side_ / 2.0 + kMarginUsed + slack, cell_pixels);
  }

  // `used` is the patch, or the same with its hidden pixels distrusted.
  [[nodiscard]] std::optional<Trial> Try(const PixelPatch& used, const Code& code,
                                         const PatternFit& start, Freedom freedom) const {
    const bool rough = freedom == Freedom::kRough;
    const bool is_last = !rough && !CanBeFiner();
    const auto fit =
        FitPattern(used, code.cells, start, freedom, rough ? 0.1 : (is_last ? 0 : 0.03));
    if (!fit || fit->misfit > 0.2) return std::nullopt;
    return Trial{code,
                 *fit,
                 {ShadesOfCells(*patch_, code.cells, fit->appearance, fit->misfit), code.cells},
                 rough};
  }

  // Moves from code to code for as long as the cells speak for another that is not yet tried.
  std::optional<Trial> FollowEvidence(const Guess& guess) {
    const Code* code = guess.code;
    Freedom freedom = guess.likeness > kPlainLikeness ? freedom_ : Freedom::kRough;
    PatternFit start = FirstFit(*patch_, side_);
    for (int changes = 0;
         changes < (patch_->ceiling ? 5 : 3) && std::ranges::count(tried_, code) == 0; ++changes) {
      tried_.push_back(code);
      const auto trial = Try(*patch_, *code, start, freedom);
      if (!trial) break;
      const auto rivals = RivalsOf(*trial, suspects_.expected);
      if (rivals.empty() || rivals.front().lead >= 0) return trial;
      code = rivals.front().code;
      start = trial->fit;
      freedom = Freedom::kRough;
    }
    return std::nullopt;
  }

  // The full fit, made again without the pixels that turn out to be hidden.
  std::optional<Trial> Polish(const Trial& first) {
    std::optional<Trial> trial = first;
    if (const double moved = Displacement(first.fit.appearance, side_); moved > 1.5 * kChartSlack) {
      auto wider = Cut(kTellingPixels, 1.3 * moved);
      if (!wider) return std::nullopt;
      patch_ = std::move(wider);
      trial = Try(*patch_, first.code, first.fit, Freedom::kRough);
    }
    std::optional<CellEvidence> allowed_for;
    for (int pass = 0; trial && pass < 2; ++pass) {
      const CellEvidence& evidence = trial->evidence;
      const bool is_news = allowed_for ? !evidence.HidesSameAs(*allowed_for) : evidence.AnyHarmed();
      if (!is_news && !trial->rough) break;
      allowed_for = evidence;
      PixelPatch clear = *patch_;
      evidence.Distrust(trial->fit.appearance, clear);
      trial = Try(clear, first.code, trial->fit, freedom_);
    }
    return trial;
  }

  [[nodiscard]] bool IsAMarker(const Trial& trial) const {
    const auto& terms = trial.fit.appearance.terms;
    const float ink = terms[unknown::kBlack] / terms[unknown::kGain];
    const float blur = terms[unknown::kBlur] * std::max(patch_->step_x, patch_->step_y);
    const CellEvidence& evidence = trial.evidence;
    // The less of it shows, the more exactly that part must be as printed.
    const double most_unevenness = evidence.Visible() < 0.75 ? 0.14 : 0.2;
    // A wrong code can hide many of its faults in burnt-out paper.
    const double most_misfit = IsBurntOut(trial) ? 0.09 : 0.13;
    return ink > -0.05F && ink < 1 && blur < 0.72F && trial.fit.misfit < most_misfit &&
           evidence.Contradictions() == 0 && evidence.Unevenness() < most_unevenness &&
           evidence.Visible() >= 0.62;
  }

  // With more light, a code with more ink looks the same, and single cells do not show that. So the
  // nearest codes are fitted afresh.
  void AddRivalsThatFit(const Trial& trial, std::vector<MarkerId>& rivals) const {
    constexpr std::size_t kMostTried = 4;
    std::vector<Rival> nearest = RivalsOf(trial, suspects_.expected, 2.5F);
    nearest.resize(std::min(nearest.size(), kMostTried));
    for (const Rival& rival : nearest) {
      const auto fit = FitPattern(*patch_, rival.code->cells, trial.fit, freedom_, 0.03);
      if (fit && fit->misfit < 1.1 * trial.fit.misfit) rivals.push_back(rival.code->marker);
    }
  }

  [[nodiscard]] bool CanBeFiner() const {
    return patch_->merged > MergeFor(CellPixels(), kMeasuringPixels);
  }

  // The last step or two, on finer pixels than the code needed.
  [[nodiscard]] std::optional<PatternFit> Measure(const Trial& trial) const {
    if (!CanBeFiner()) return trial.fit;
    auto fine = Cut(kMeasuringPixels, Displacement(trial.fit.appearance, side_));
    if (!fine) return std::nullopt;
    trial.evidence.Distrust(trial.fit.appearance, *fine);
    PatternFit start = trial.fit;
    // Merging is itself a blur, whose variance is a twelfth of its width squared.
    const double ratio = static_cast<double>(patch_->merged) / fine->merged;
    float& blur = start.appearance.terms[unknown::kBlur];
    blur = static_cast<float>(
        std::sqrt(std::max(0.2, ratio * ratio * (blur * blur - 1.0 / 12) + 1.0 / 12)));
    return FitPattern(*fine, trial.code.cells, start,
                      freedom_ == Freedom::kSquare ? Freedom::kPlace : freedom_, 0);
  }

  const cv::Mat& grey_;
  Chart chart_;
  int side_;
  Suspects suspects_;
  Freedom freedom_;
  std::optional<PixelPatch> patch_;
  std::vector<const Code*> tried_;
};

}  // namespace

std::optional<Reading> Identify(const cv::Mat& grey, const Chart& chart,
                                std::span<const Guess> guesses, const Suspects& suspects,
                                Freedom freedom) {
  if (guesses.empty() || guesses.front().code == nullptr) return std::nullopt;
  Examination examination(grey, chart, guesses.front().code->cells.side, suspects, freedom);
  std::optional<Reading> reading;
  for (const Guess& guess : guesses) {
    if (reading || guess.code == nullptr || guess.likeness < guesses.front().likeness - 0.06) break;
    reading = examination.Read(guess);
  }
  if (reading && reading->rivals.empty()) return reading;
  // Only a guess that is nearly right can be of a marker with nothing lying across it.
  if (guesses.front().likeness < 0.8F || !examination.HasLargeCells()) return reading;
  const auto large = ReadLargeMarker(grey, chart, suspects, freedom);
  return large ? Reading{*large} : reading;
}

}  // namespace umpire::vision
