#include "vision/markers/shadowed_marker.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace umpire::vision {
namespace {

using calibration::MarkerCells;

// These are in units of the step from ink to paper. A cell that is taken for the wrong one makes up
// to four such edges.
constexpr float kLeastShadow = 0.5F;
constexpr float kMostEdgePerCell = 0.66F;
constexpr float kSafeShadowLead = 4.5F;

// Calls `visit(row, column)` for every cell and the margin.
template <typename Visit>
void ForEachCell(int side, const Visit& visit) {
  for (int row = -1; row <= side; ++row) {
    for (int column = -1; column <= side; ++column) visit(row, column);
  }
}

// The cells of one place, and the light that each pattern would need to look like them.
class ShadowModel {
 public:
  ShadowModel(const PixelPatch& patch, const PatternParameters& appearance, int side)
      : side_(side) {
    CellGrid<float> sums;
    CellGrid<float> weights;
    for (std::size_t i = 0; i < patch.x.size(); ++i) {
      const cv::Point2f at = CellOfPixel(patch, i, appearance, side);
      const cv::Point cell(cvRound(at.x), cvRound(at.y));
      if (std::min(cell.x, cell.y) < -1 || std::max(cell.x, cell.y) > side) continue;
      const cv::Point2f off = at - cv::Point2f(cell);
      const float weight = patch.mask[i] * std::exp(-10 * off.dot(off));
      sums(cell.y, cell.x) += weight * patch.value[i];
      weights(cell.y, cell.x) += weight;
    }
    ForEachCell(side, [&](int row, int column) {
      seen_(row, column) =
          std::log(std::max(1e-4F, sums(row, column) / (weights(row, column) + 1e-9F)));
    });
    const float blur = std::hypot(0.2F, 0.9F * std::max(patch.step_x, patch.step_y));
    leak_ = 0.5F * std::erfc(0.5F / (blur * std::numbers::sqrt2_v<float>));
    MeasureRing();
  }

  // Whether a shadow falls on the ring, which shows through it in all but `gaps` places.
  [[nodiscard]] bool RingIsShaded(int gaps) const {
    return shadow_on_ring_ >= kLeastShadow && gaps_in_ring_ <= gaps;
  }

  // The logarithm of the light on each cell, if this is the pattern.
  [[nodiscard]] CellGrid<float> LightUnder(const MarkerCells& cells) const {
    std::array<std::array<std::uint8_t, kMostCellsWithMargin + 2>, kMostCellsWithMargin + 2>
        white{};
    const auto paper = [&](int row, int column) -> std::uint8_t& {
      return white[row + 2][column + 2];
    };
    ForEachCell(side_, [&](int row, int column) {
      paper(row, column) = cells.IsWhite(row, column) ? 1 : 0;
    });
    CellGrid<float> light;
    ForEachCell(side_, [&](int row, int column) {
      const int around = paper(row - 1, column) + paper(row + 1, column) + paper(row, column - 1) +
                         paper(row, column + 1);
      light(row, column) = seen_(row, column) - printed_[paper(row, column)][around];
    });
    return light;
  }

  // The sum of the steps in the light from cell to cell, in units of the step from ink to paper.
  [[nodiscard]] float EdgesUnder(const MarkerCells& cells) const {
    const CellGrid<float> light = LightUnder(cells);
    float sum = 0;
    for (int line = 0; line < side_; ++line) {
      for (int i = 0; i <= side_; ++i) {
        sum += std::abs(light(line, i) - light(line, i - 1)) +
               std::abs(light(i, line) - light(i - 1, line));
      }
    }
    return sum / ring_step_;
  }

  // The codes whose steps from cell to cell best match those seen. That is cheap to tell, and a
  // code that is far down by it leaves many edges.
  [[nodiscard]] std::vector<std::reference_wrapper<const Code>> LikeliestOf(
      std::span<const Code> codes) const {
    constexpr std::size_t kMostTried = 48;
    CellGrid<float> above_neighbours;
    for (int row = 1; row < side_ - 1; ++row) {
      for (int column = 1; column < side_ - 1; ++column) {
        for (const auto& [down, across] : {std::pair{0, 1}, {0, -1}, {1, 0}, {-1, 0}})
          above_neighbours(row, column) += std::clamp(
              (seen_(row, column) - seen_(row + down, column + across)) / ring_step_, -1.0F, 1.0F);
      }
    }
    const WhiteCellSums sums(above_neighbours, side_);
    std::vector<std::pair<float, const Code*>> scored;
    scored.reserve(codes.size());
    for (const Code& code : codes) scored.emplace_back(-sums.Of(code.cells.bits), &code);
    const auto end =
        scored.begin() + static_cast<std::ptrdiff_t>(std::min(kMostTried, scored.size()));
    std::ranges::nth_element(scored, end);
    std::vector<std::reference_wrapper<const Code>> likeliest;
    std::transform(scored.begin(), end, std::back_inserter(likeliest),
                   [](const auto& entry) { return std::cref(*entry.second); });
    return likeliest;
  }

 private:
  void MeasureRing() {
    std::vector<float> steps;
    std::vector<float> margin_cells;
    for (int i = 1; i < side_ - 1; ++i) {
      margin_cells.insert(margin_cells.end(),
                          {seen_(-1, i), seen_(side_, i), seen_(i, -1), seen_(i, side_)});
      steps.insert(steps.end(),
                   {seen_(-1, i) - seen_(0, i), seen_(side_, i) - seen_(side_ - 1, i),
                    seen_(i, -1) - seen_(i, 0), seen_(i, side_) - seen_(i, side_ - 1)});
    }
    std::ranges::sort(steps);
    ring_step_ = std::max(0.3F, steps[steps.size() / 2]);
    shadow_on_ring_ =
        (std::ranges::max(margin_cells) - std::ranges::min(margin_cells)) / ring_step_;
    gaps_in_ring_ =
        static_cast<int>(std::ranges::lower_bound(steps, 0.3F * ring_step_) - steps.begin());
    // Blur darkens the margin from both sides, and lightens the border from one and a half.
    const float ratio = std::exp(-ring_step_);
    const float margin = 1 - 2 * leak_;
    const float border = 1.4F * leak_;
    const float ink =
        std::clamp((ratio * margin - border) / (1 - border - ratio * (1 - margin)), 0.04F, 0.5F);
    const float own = margin * margin;
    for (int around = 0; around <= 4; ++around) {
      const float white = (1 - own) * static_cast<float>(around) / 4;
      printed_[0][around] = std::log(ink + (1 - ink) * white);
      printed_[1][around] = std::log(ink + (1 - ink) * (white + own));
    }
  }

  int side_;
  CellGrid<float> seen_;  // The logarithm of each cell's brightness.
  float leak_ = 0;        // The share of a cell that shows in the next.
  // How ink and paper would look in even light, by how many of their four neighbours are paper.
  std::array<std::array<float, 5>, 2> printed_{};
  float ring_step_ = 0, shadow_on_ring_ = 0;
  int gaps_in_ring_ = 0;
};

struct SmoothestChoice {
  const Code* code = nullptr;
  float edges = HUGE_VALF, lead = 0;
};

template <typename Codes>
SmoothestChoice SmoothestCode(const ShadowModel& shading, const Codes& codes) {
  SmoothestChoice best;
  float second = HUGE_VALF;
  for (const Code& code : codes) {
    const float edges = shading.EdgesUnder(code.cells);
    second = std::min(second, std::max(edges, best.edges));
    if (edges < best.edges) best = {&code, edges};
  }
  best.lead = second - best.edges;
  return best;
}

PixelPatch WithoutShadows(PixelPatch patch, const PatternParameters& appearance,
                          const CellGrid<float>& light, int side) {
  for (std::size_t i = 0; i < patch.x.size(); ++i) {
    const cv::Point2f at = CellOfPixel(patch, i, appearance, side);
    const int column = std::clamp(cvFloor(at.x), -1, side - 1);
    const int row = std::clamp(cvFloor(at.y), -1, side - 1);
    const float right = std::clamp(at.x - static_cast<float>(column), 0.0F, 1.0F);
    const float down = std::clamp(at.y - static_cast<float>(row), 0.0F, 1.0F);
    const auto along = [&](int r) {
      return std::lerp(light(r, column), light(r, column + 1), right);
    };
    patch.value[i] *= std::exp(-std::lerp(along(row), along(row + 1), down));
  }
  return patch;
}

}  // namespace

bool MayBeShaded(const CellGrid<float>& brightness, int side) {
  float darkest = HUGE_VALF;
  float brightest = 0;
  for (int i = 1; i < side - 1; ++i) {
    const auto [low, high] = std::minmax(
        {brightness(-1, i), brightness(side, i), brightness(i, -1), brightness(i, side)});
    darkest = std::min(darkest, low);
    brightest = std::max(brightest, high);
  }
  return darkest < 0.8F * brightest;
}

std::optional<calibration::MarkerDetection> ReadShadowedMarker(const cv::Mat& grey,
                                                               const CellMapping& mapping,
                                                               const CodeSets& code_sets,
                                                               WarpModel freedom) {
  const int side = code_sets.expected.front().cells.side;
  const float most_edges = kMostEdgePerCell * static_cast<float>(side * side);
  const auto patch = ExtractPatch(grey, mapping, side / 2.0 + 1.2, 3.6);
  // Burnt-out pixels cannot be divided by a pattern.
  if (!patch || patch->ceiling) return std::nullopt;
  PatternFit fit;
  ShadowModel shading(*patch, fit.appearance, side);
  const Code* code = nullptr;
  // Each fit places the cells better for the next choice, so the first is allowed more faults.
  for (const WarpModel stage : {WarpModel::kRough, freedom}) {
    if (!shading.RingIsShaded(code == nullptr ? 3 : 2)) return std::nullopt;
    const SmoothestChoice choice = SmoothestCode(shading, shading.LikeliestOf(code_sets.expected));
    if (choice.edges > 1.4F * most_edges) return std::nullopt;
    const PixelPatch even =
        WithoutShadows(*patch, fit.appearance, shading.LightUnder(choice.code->cells), side);
    const auto better = FitPattern(even, choice.code->cells,
                                   code == nullptr ? InitialFit(even, side) : fit, stage, 0);
    if (!better) return std::nullopt;
    fit = *better;
    code = choice.code;
    shading = ShadowModel(*patch, fit.appearance, side);
  }
  if (!shading.RingIsShaded(1) || fit.rms_residual > 0.15) return std::nullopt;
  const SmoothestChoice last = SmoothestCode(shading, code_sets.expected);
  if (last.code != code || last.edges > most_edges || last.lead < kSafeShadowLead ||
      *SmoothestCode(shading, code_sets.family).code != *code) {
    return std::nullopt;
  }
  auto view = ViewOf(fit, *code, mapping);
  // The shadows' own edges pull at the fit, about as much as hiding this much of it would.
  if (view) view->visible = 0.6;
  return view;
}

}  // namespace umpire::vision
