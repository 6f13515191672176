// What a marker should look like through a soft lens in uneven light, set against its pixels.
//
// With m the pattern (1 for white) blurred by a bell curve, a pixel's brightness is taken to be
//   shade(x, y) * (black + gain * (m + tone * m * (1 - m) + the ground beyond each margin)).
// `tone` takes up the camera's gamma, clipped whites and spread ink, which would otherwise move
// every edge towards the black or the white.
#pragma once

#include <array>
#include <opencv2/core/matx.hpp>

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

struct Appearance {
  cv::Matx33d cells_from_chart = cv::Matx33d::eye();
  // By unknown. Those of place and shape are in `cells_from_chart` instead. Blur is in pixels.
  std::array<float, unknown::kCount> terms{};
};

// Weighted least-squares sums. Residuals are in units of the contrast, as are steps of kBlack and
// kGain. Only the lower triangle of `normal` is filled.
struct NormalEquations {
  std::array<std::array<double, unknown::kCount>, unknown::kCount> normal{};
  std::array<double, unknown::kCount> gradient{};
  double squares = 0, weight = 0;  // Of the residuals, with the outliers weighted down.
};

// Linearises the first `unknowns`. A residual of `outlier` counts for a quarter.
[[nodiscard]] NormalEquations Linearise(const PixelPatch& patch,
                                        const calibration::MarkerCells& cells,
                                        const Appearance& appearance, int unknowns, float outlier);

// How white each cell is, by its pixels: about 1 or 0. It is NaN for one outside the picture.
[[nodiscard]] CellGrid<float> Whiteness(const PixelPatch& patch,
                                        const calibration::MarkerCells& cells,
                                        const Appearance& appearance);

}  // namespace umpire::vision
