#include "vision/markers/identify.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "vision/markers/cell_evidence.h"
#include "vision/markers/tune.h"

namespace umpire::vision {
namespace {

// One code, fitted to the pixels.
struct Trial {
  Code code;
  PatternFit fit;
  CellEvidence evidence;
};

struct Rival {
  const Code* code = nullptr;
  float lead = std::numeric_limits<float>::max();  // Of the trial's own code, in sure cells.
};

Rival NearestRival(const Trial& trial, std::span<const Code> codes) {
  const WhiteSum votes(trial.evidence.Votes(), trial.code.cells.side);
  const float own = votes.Of(trial.code.cells.bits);
  Rival nearest;
  for (const Code& code : codes) {
    if (code.marker == trial.code.marker && code.quarter_turns == trial.code.quarter_turns)
      continue;
    const float lead = own - votes.Of(code.cells.bits);
    if (lead < nearest.lead) nearest = {&code, lead};
  }
  return nearest;
}

void Debug(const char* what, const Trial& t, const PixelPatch& patch, const Suspects& suspects) {
  if (TUNE(DEBUG, 0) < 1) return;
  const auto& a = t.fit.appearance.terms;
  std::printf(
      "  %s id %d/%d misfit %.3f in %.2f contra %d vis %.2f lead %.2f %.2f blur %.2f blk %.2f gain "
      "%.2f tone %.2f\n",
      what, t.code.marker.value, t.code.quarter_turns, t.fit.misfit, t.fit.inliers,
      t.evidence.Contradictions(), t.evidence.Visible(), NearestRival(t, suspects.expected).lead,
      NearestRival(t, suspects.family).lead, a[unknown::kBlur], a[unknown::kBlack],
      a[unknown::kGain], a[unknown::kTone]);
  if (TUNE(DEBUG, 0) < 2) return;
  const auto w = Whiteness(patch, t.code.cells, t.fit.appearance);
  for (int r = -1; r <= t.code.cells.side; ++r) {
    std::printf("     ");
    for (int c = -1; c <= t.code.cells.side; ++c)
      std::printf("%3.0f%c", 10 * w(r, c), t.code.cells.IsWhite(r, c) ? '*' : ' ');
    std::printf("\n");
  }
}

// `used` is `whole`, or the same with the hidden pixels distrusted.
std::optional<Trial> TryCode(const PixelPatch& whole, const PixelPatch& used, const Code& code,
                             const Appearance& start, Freedom freedom) {
  const auto fit = FitPattern(used, code.cells, start, freedom);
  if (!fit || fit->misfit > TUNE(HOPELESS, 0.2)) return std::nullopt;
  return Trial{code, *fit, {Whiteness(whole, code.cells, fit->appearance), code.cells}};
}

// Moves from code to code for as long as the cells speak for another.
std::optional<Trial> FollowEvidence(const PixelPatch& patch, const Code& first,
                                    const Suspects& suspects) {
  auto trial =
      TryCode(patch, patch, first, FirstAppearance(patch, first.cells.side), Freedom::kRough);
  for (int change = 0; trial && change < 2; ++change) {
    Debug("rough", *trial, patch, suspects);
    const Rival rival = NearestRival(*trial, suspects.expected);
    if (rival.lead >= 0) break;
    trial = TryCode(patch, patch, *rival.code, trial->fit.appearance, Freedom::kRough);
  }
  return trial;
}

// The full fit, made again without the pixels that turn out to be hidden.
std::optional<Trial> Polish(const PixelPatch& patch, const Trial& rough, Freedom freedom) {
  std::optional<Trial> trial = rough;
  for (int pass = 0; trial && pass < 2; ++pass) {
    const Appearance start = trial->fit.appearance;
    if (trial->evidence.AnyHarmed()) {
      PixelPatch clear = patch;
      trial->evidence.Distrust(start, clear);
      trial = TryCode(patch, clear, rough.code, start, freedom);
    } else if (pass == 0) {
      trial = TryCode(patch, patch, rough.code, start, freedom);
    }
  }
  return trial;
}

bool IsSafe(const Trial& trial, const Suspects& suspects) {
  const auto& terms = trial.fit.appearance.terms;
  const bool ink_on_paper = terms[unknown::kBlack] < TUNE(INK, 1.0) * terms[unknown::kGain];
  return ink_on_paper && trial.fit.misfit < TUNE(MISFIT, 0.13) &&
         trial.evidence.Contradictions() == 0 && trial.evidence.Visible() >= TUNE(VISIBLE, 0.62) &&
         NearestRival(trial, suspects.expected).lead >= TUNE(LEAD, 0.9) &&
         NearestRival(trial, suspects.family).lead > TUNE(FLEAD, -0.15);
}

}  // namespace

std::array<Guess, 2> GuessCodes(const CellGrid<float>& brightness, std::span<const Code> codes) {
  std::array<Guess, 2> best{};
  if (codes.empty()) return best;
  const int side = codes.front().cells.side;
  const int count = (side - 2) * (side - 2);
  float sum = 0;
  float squares = 0;
  for (int row = 1; row < side - 1; ++row) {
    for (int column = 1; column < side - 1; ++column) {
      sum += brightness(row, column);
      squares += brightness(row, column) * brightness(row, column);
    }
  }
  const float mean = sum / static_cast<float>(count);
  const float spread = std::max(1e-3F, squares - sum * mean);
  std::array<float, std::size_t{kMostCells} * kMostCells> norm{};
  for (int whites = 1; whites < count; ++whites) {
    norm[whites] = 1 / std::sqrt(spread * static_cast<float>(whites * (count - whites)) /
                                 static_cast<float>(count));
  }
  const WhiteSum white_sum(brightness, side);
  for (const Code& code : codes) {
    const int whites = code.whites;
    const Guess guess{
        &code, (white_sum.Of(code.cells.bits) - mean * static_cast<float>(whites)) * norm[whites]};
    if (guess.likeness > best[0].likeness) {
      best = {guess, best[0]};
    } else if (guess.likeness > best[1].likeness) {
      best[1] = guess;
    }
  }
  return best;
}

std::optional<calibration::MarkerView> Identify(const cv::Mat& grey, const Chart& chart,
                                                std::span<const Guess> guesses,
                                                const Suspects& suspects, Freedom freedom) {
  constexpr double kSlack = 0.4;  // Cells by which the chart may be out at no loss of pixels.
  if (guesses.empty() || guesses.front().code == nullptr) return std::nullopt;
  const auto patch =
      CutPatch(grey, chart, guesses.front().code->cells.side / 2.0 + kMarginUsed + kSlack);
  if (!patch) return std::nullopt;
  for (const Guess& guess : guesses) {
    if (guess.code == nullptr || guess.likeness < guesses.front().likeness - TUNE(SECOND, 0.12))
      break;
    const auto rough = FollowEvidence(*patch, *guess.code, suspects);
    if (!rough || rough->evidence.Contradictions() > 3 || rough->evidence.Visible() < 0.5) continue;
    const auto trial = Polish(*patch, *rough, freedom);
    if (trial) Debug("full ", *trial, *patch, suspects);
    if (!trial || !IsSafe(*trial, suspects)) continue;
    auto view = ViewOf(trial->fit, trial->code, chart);
    if (view) view->visible = trial->evidence.Visible();
    return view;
  }
  return std::nullopt;
}

}  // namespace umpire::vision
