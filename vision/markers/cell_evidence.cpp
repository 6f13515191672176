#include "vision/markers/cell_evidence.h"

#include <algorithm>
#include <cmath>

namespace umpire::vision {
namespace {

// Shades of a cell, where ink is 0 and paper 1.
constexpr float kCleanPaper = 0.65F;
constexpr float kOccludedShade = 0.45F;  // This far from its printed shade.
constexpr float kSmudged = 0.25F;

constexpr float kLeastOcclusionRisk = 0.2F;

}  // namespace

CellEvidence::CellEvidence(const CellShades& shades, const calibration::MarkerCells& cells)
    : whiteness_(shades.whiteness), cells_(cells) {
  const int side = cells.side;
  for (int i = -1; i <= side; ++i) {
    const int slant = i < 0 ? 1 : (i == side ? -1 : 0);
    FollowInwards(-1, i, 1, slant);
    FollowInwards(side, i, -1, slant);
    FollowInwards(i, -1, slant, 1);
    FollowInwards(i, side, slant, -1);
  }
  // A white border inside a dark margin may be a pale figure. But it is more likely another marker,
  // with the fit a cell or two to its side.
  if (reversed_edges_ >= (Visible() < 0.75 ? 1 : 3)) ++contradictions_;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      Weigh(row, column);
      votes_(row, column) *= 1 - shades.burnt(row, column);
    }
  }
}

void CellEvidence::FollowInwards(int row, int column, int row_step, int column_step) {
  const float margin = whiteness_(row, column);
  const float border = whiteness_(row + row_step, column + column_step);
  if (border > kCleanPaper && margin < 0.3F) ++reversed_edges_;
  // Where the ring still shows, only darker, it lies in a shadow, and ink there is darker still.
  const bool shaded = border < -0.35F && margin - border > 0.2F;
  // Something that leaves part of the margin showing is unlikely to reach far past it.
  float risk = margin > 0.3F ? 0.45F : 1;
  int occluded_depth = -1;
  for (int depth = 0; depth <= cells_.side / 2 + 1; ++depth) {
    const int r = row + depth * row_step;
    const int c = column + depth * column_step;
    const float seen = whiteness_(r, c);
    const bool white = cells_.IsWhite(r, c);
    if (white && seen > kCleanPaper) break;
    // A cell of just the shade of ink probably is ink, unless what is on the margin matches it too.
    const bool inky = std::abs(seen) < 0.15F || (shaded && seen < border + 0.12F);
    if (depth > 0 && inky && std::abs(seen - margin) > 0.2F) risk *= 0.6F;
    occlusion_risk_(r, c) = std::max({occlusion_risk_(r, c), risk, kLeastOcclusionRisk});
    if (!(std::abs(seen - (white ? 1.0F : 0.0F)) < kOccludedShade)) occluded_depth = depth;
  }
  if (occluded_depth < 0) return;
  // A dark thing over the black border does not show, so the border goes with its margin.
  if (!(margin > 0.25F)) occluded_depth = std::max(occluded_depth, 1);
  for (int depth = 0; depth <= occluded_depth; ++depth) {
    occluded_(row + depth * row_step, column + depth * column_step) = true;
  }
}

void CellEvidence::Weigh(int row, int column) {
  const float seen = whiteness_(row, column);
  const bool white = cells_.IsWhite(row, column);
  if (std::isnan(seen)) {
    occluded_(row, column) = true;
    return;
  }
  const float vote = std::clamp((seen - 0.5F) * 3, -1.0F, 1.0F);
  if (const float risk = occlusion_risk_(row, column); risk > 0) {
    votes_(row, column) =
        seen > kCleanPaper ? vote : std::max(0.05F, 1 - risk) * std::min(0.0F, vote);
    const bool in_border =
        std::min({row, column, cells_.side - 1 - row, cells_.side - 1 - column}) == 0;
    if (!white && !in_border && seen > kCleanPaper) ++contradictions_;
  } else {
    votes_(row, column) = vote;
    if (white ? seen < 0.55F : seen > 0.42F) ++contradictions_;
  }
}

float CellEvidence::WeakestVote() const {
  float weakest = 1;
  for (int row = 1; row < cells_.side - 1; ++row) {
    for (int column = 1; column < cells_.side - 1; ++column) {
      weakest = std::min(weakest,
                         cells_.IsWhite(row, column) ? votes_(row, column) : -votes_(row, column));
    }
  }
  return weakest;
}

int CellEvidence::Smudges() const {
  int count = 0;
  for (int row = 1; row < cells_.side - 1; ++row) {
    for (int column = 1; column < cells_.side - 1; ++column) {
      const bool is_plain_ink = !cells_.IsWhite(row, column) && !occluded_(row, column);
      count += is_plain_ink && whiteness_(row, column) > kSmudged ? 1 : 0;
    }
  }
  return count;
}

double CellEvidence::Visible() const {
  int count = 0;
  for (int row = 0; row < cells_.side; ++row) {
    for (int column = 0; column < cells_.side; ++column) count += occluded_(row, column) ? 0 : 1;
  }
  return static_cast<double>(count) / (cells_.side * cells_.side);
}

double CellEvidence::RmsResidual() const {
  double squares = 0;
  int count = 0;
  for (int row = -1; row <= cells_.side; ++row) {
    for (int column = -1; column <= cells_.side; ++column) {
      if (occluded_(row, column)) continue;
      const double off = whiteness_(row, column) - (cells_.IsWhite(row, column) ? 1.0 : 0.0);
      squares += off * off;
      ++count;
    }
  }
  return std::sqrt(squares / count);
}

void CellEvidence::MaskOcclusions(const PatternParameters& appearance, PixelPatch& patch) const {
  if (!AnyOccluded()) return;
  // What hides one cell reaches a little into the next, so each third of a cell goes with the
  // cell that it touches.
  constexpr int kParts = 3;
  constexpr int kMostParts = kParts * kMostCellsWithMargin;
  std::array<std::array<bool, kMostParts + 2>, kMostParts + 2> lost{};
  for (int row = -1; row <= cells_.side; ++row) {
    for (int column = -1; column <= cells_.side; ++column) {
      for (int part = 0; occluded_(row, column) && part < kParts + 2; ++part) {
        const int first = kParts * (column + 1);
        std::fill_n(&lost[kParts * (row + 1) + part][first], kParts + 2, true);
      }
    }
  }
  const cv::Matx33f w = appearance.cells_from_mapping;
  const float origin = kParts * (static_cast<float>(cells_.side) / 2 + 1) + 1;
  const auto part_at = [&](float at) {
    return std::clamp(static_cast<int>(at + origin), 0, kMostParts + 1);
  };
  for (std::size_t i = 0; i < patch.x.size(); ++i) {
    const float x = patch.x[i];
    const float y = patch.y[i];
    const float scale = kParts / (w(2, 0) * x + w(2, 1) * y + w(2, 2));
    const int column = part_at((w(0, 0) * x + w(0, 1) * y + w(0, 2)) * scale);
    const int row = part_at((w(1, 0) * x + w(1, 1) * y + w(1, 2)) * scale);
    patch.mask[i] = lost[row][column] ? 0 : patch.mask[i];
  }
}

}  // namespace umpire::vision
