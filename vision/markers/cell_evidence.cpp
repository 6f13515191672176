#include "vision/markers/cell_evidence.h"

#include <algorithm>
#include <cmath>

#include "vision/markers/tune.h"

namespace umpire::vision {
namespace {

#define kCleanPaper TUNE(CLEAN, 0.65)
#define kHarmed TUNE(HARM, 0.45)

}  // namespace

CellEvidence::CellEvidence(const CellGrid<float>& whiteness, const calibration::MarkerCells& cells)
    : whiteness_(whiteness), cells_(cells) {
  const int side = cells.side;
  for (int i = -1; i <= side; ++i) {
    const int slant = i < 0 ? 1 : (i == side ? -1 : 0);
    FollowInwards(-1, i, 1, slant);
    FollowInwards(side, i, -1, slant);
    FollowInwards(i, -1, slant, 1);
    FollowInwards(i, side, slant, -1);
  }
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) Weigh(row, column);
  }
}

void CellEvidence::FollowInwards(int row, int column, int row_step, int column_step) {
  int deepest_harm = -1;
  for (int depth = 0; depth <= cells_.side / 2 + 1; ++depth) {
    const int r = row + depth * row_step;
    const int c = column + depth * column_step;
    const float seen = whiteness_(r, c);
    const bool white = cells_.IsWhite(r, c);
    if (white && seen > kCleanPaper) break;
    in_reach_(r, c) = true;
    if (!(std::abs(seen - (white ? 1.0F : 0.0F)) < kHarmed)) deepest_harm = depth;
  }
  if (deepest_harm < 0) return;
  any_harmed_ = true;
  // A dark thing over the black border does not show, so the border goes with its margin.
  if (!(whiteness_(row, column) > 0.25F)) deepest_harm = std::max(deepest_harm, 1);
  for (int depth = 0; depth <= deepest_harm; ++depth) {
    hidden_(row + depth * row_step, column + depth * column_step) = true;
  }
}

void CellEvidence::Weigh(int row, int column) {
  const float seen = whiteness_(row, column);
  const bool white = cells_.IsWhite(row, column);
  if (std::isnan(seen)) {
    hidden_(row, column) = true;
    return;
  }
  const float vote = std::clamp((seen - 0.5F) * 3, -1.0F, 1.0F);
  if (in_reach_(row, column)) {
    votes_(row, column) = seen > kCleanPaper ? vote : 0.1F * std::min(0.0F, vote);
    const bool in_border =
        std::min({row, column, cells_.side - 1 - row, cells_.side - 1 - column}) == 0;
    if (!white && !in_border && seen > kCleanPaper) ++contradictions_;
  } else {
    votes_(row, column) = vote;
    if (white != (seen > 0.5F)) ++contradictions_;
  }
}

double CellEvidence::Visible() const {
  int count = 0;
  for (int row = 0; row < cells_.side; ++row) {
    for (int column = 0; column < cells_.side; ++column) count += hidden_(row, column) ? 0 : 1;
  }
  return static_cast<double>(count) / (cells_.side * cells_.side);
}

void CellEvidence::Distrust(const Appearance& appearance, PixelPatch& patch) const {
  const cv::Matx33f warp = appearance.cells_from_chart;
  const float half = static_cast<float>(cells_.side) / 2;
  const float guard = TUNE(GUARD, 0.4);  // Cells. What hides one reaches a little into the next.
  const auto cell = [&](float at) { return std::clamp(cvFloor(at + half), -1, cells_.side); };
  for (std::size_t i = 0; i < patch.x.size(); ++i) {
    const cv::Vec3f at = warp * cv::Vec3f(patch.x[i], patch.y[i], 1);
    const float x = at[0] / at[2];
    const float y = at[1] / at[2];
    const int left = cell(x - guard);
    const int right = cell(x + guard);
    const int top = cell(y - guard);
    const int bottom = cell(y + guard);
    if (hidden_(top, left) || hidden_(top, right) || hidden_(bottom, left) ||
        hidden_(bottom, right)) {
      patch.trust[i] = 0;
    }
  }
}

}  // namespace umpire::vision
