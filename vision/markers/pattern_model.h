// What a marker should look like through a soft lens in uneven light, set against its pixels.
//
// With m the pattern (1 for white) blurred by a bell curve, a pixel's brightness is taken to be
//   shade(x, y) * (black + gain * (m + tone * m * (1 - m) + the ground beyond each margin)).
// `tone` takes up the camera's gamma and spread ink, which would otherwise move every edge towards
// the black or the white. Where the paper is burnt out, the model goes on above the patch's
// ceiling.
#pragma once

#include <array>
#include <opencv2/core/types.hpp>

#include "vision/markers/codebook.h"
#include "vision/markers/patch.h"

namespace umpire::vision {

// The unknowns of a fit, in the order in which fuller fits take them on.
namespace unknown {
enum : int {
  kShiftX,
  kShiftY,
  kTurn,
  kScale,
  kBlack,
  kGain,
  kBlur,
  kShadeX,
  kShadeY,
  kTone,
  kBeyondLeft,
  kBeyondRight,
  kBeyondTop,
  kBeyondBottom,
  kShadeXX,
  kShadeXY,
  kShadeYY,
  kStretch,
  kShear,
  kKeystoneX,
  kKeystoneY,
  kCount
};
}  // namespace unknown

// How far past the black square pixels are used, in cells. A margin's outer edge is cut by hand.
constexpr float kMarginUsed = 0.7F;
// A fit takes less of it, since what lies beyond shows through the blur and pulls the facing round.
constexpr float kMarginFitted = 0.5F;

struct PatternParameters {
  cv::Matx33d cells_from_mapping = cv::Matx33d::eye();
  // Indexed by `unknown::`. Those of place and shape are in `cells_from_mapping` instead. Blur is
  // in pixels.
  std::array<float, unknown::kCount> terms{};
};

// Weighted least-squares sums. Residuals are in units of the contrast, as are steps of kBlack and
// kGain. Only the lower triangle of `normal` is filled.
struct NormalEquations {
  std::array<std::array<double, unknown::kCount>, unknown::kCount> normal{};
  std::array<double, unknown::kCount> gradient{};
  double squares = 0, weight = 0;  // Of the residuals, with the outliers weighted down.
};

// The normal equations for the first `unknowns`, from the Jacobian at `appearance`. A residual of
// `outlier` counts for a quarter.
[[nodiscard]] NormalEquations Linearise(const PixelPatch& patch,
                                        const calibration::MarkerCells& cells,
                                        const PatternParameters& appearance, int unknowns,
                                        float outlier);

struct CellShades {
  CellGrid<float> whiteness;  // About 1 or 0. It is NaN for a cell outside the picture.
  CellGrid<float> burnt;      // From 0 to 1, where ink would look just like burnt-out paper.
};

// How white each cell is, by its pixels. `rms_residual` is the fit's typical residual.
[[nodiscard]] CellShades ShadesOfCells(const PixelPatch& patch,
                                       const calibration::MarkerCells& cells,
                                       const PatternParameters& appearance, double rms_residual);

// A pixel's place in cells, such that the centre of cell (row, column) is at (column, row).
[[nodiscard]] inline cv::Point2f CellOfPixel(const PixelPatch& patch, std::size_t i,
                                             const PatternParameters& appearance, int side) {
  const cv::Vec3d at = appearance.cells_from_mapping * cv::Vec3d(patch.x[i], patch.y[i], 1);
  const double middle = (side - 1) / 2.0;
  return cv::Point2d(at[0] / at[2] + middle, at[1] / at[2] + middle);
}

}  // namespace umpire::vision
