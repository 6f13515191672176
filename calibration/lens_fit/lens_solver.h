// Fitting a lens to views of a board, and working out how well those views pin it down.
#pragma once

#include <vector>

#include "calibration/lens.h"
#include "calibration/lens_fit/board.h"

namespace umpire::calibration {

struct LensSolution {
  Lens lens;
  std::vector<std::size_t> used;                  // Places in the list of views.
  Pixels residual, focal_plus_minus, plus_minus;  // As in LensReport.
  Degrees tilt_range;  // The widest angle between two views of the board.
  bool folds = false;  // The model has no line of sight for some pixels.
};

constexpr std::size_t kFewestLensViews = 3;

// Leaves out corners, and whole views, that disagree with the rest. Returns nullopt if the views
// give no lens at all.
[[nodiscard]] std::optional<LensSolution> SolveLens(const std::vector<BoardView>& views,
                                                    cv::Size size);

}  // namespace umpire::calibration
