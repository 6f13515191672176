// Reasons about occlusion: what a marker's cells say of its id, though figures may lie across it.
#pragma once

#include "vision/markers/codebook.h"
#include "vision/markers/patch.h"
#include "vision/markers/pattern_model.h"

namespace umpire::vision {

// Whatever hides a cell must reach it from outside, across the white margin. So a dark cell is
// sure to be ink only if there is clean paper between it and every occluded part of the margin.
class CellEvidence {
 public:
  // `shades` are as measured with `cells` taken for the pattern.
  CellEvidence(const CellShades& shades, const calibration::MarkerCells& cells);

  // Positive where a cell speaks for white and negative for black, up to 1 when it is sure.
  [[nodiscard]] const CellGrid<float>& Votes() const { return votes_; }

  // How strongly the least sure of the inner cells speaks for the pattern. Negative if against.
  [[nodiscard]] float WeakestVote() const;

  // Cells that are plainly not as printed, and that nothing can be hiding.
  [[nodiscard]] int Contradictions() const { return contradictions_; }

  // Black cells in plain view that are neither ink nor paper. No shadow makes ink lighter, so
  // something thin may lie across them, as a spear does.
  [[nodiscard]] int Smudges() const;

  // The share of the black square that nothing seems to hide.
  [[nodiscard]] double Visible() const;

  // How far the cells in plain view are from their printed shades: a root mean square.
  [[nodiscard]] double RmsResidual() const;

  [[nodiscard]] bool AnyOccluded() const { return occluded_ != CellGrid<bool>(); }
  [[nodiscard]] bool HasSameOcclusions(const CellEvidence& other) const {
    return occluded_ == other.occluded_;
  }

  // Takes the hidden pixels out of any further fit.
  void MaskOcclusions(const PatternParameters& appearance, PixelPatch& patch) const;

 private:
  void FollowInwards(int row, int column, int row_step, int column_step);
  void Weigh(int row, int column);

  CellGrid<float> whiteness_;
  calibration::MarkerCells cells_;
  CellGrid<float>
      occlusion_risk_;       // How likely it is that something hides it, should it look dark.
  CellGrid<bool> occluded_;  // It is not as printed, or lies beside the margin where that is not.
  CellGrid<float> votes_;
  int contradictions_ = 0;
  int reversed_edges_ = 0;  // Places where the border is paper and the margin is not.
};

}  // namespace umpire::vision
