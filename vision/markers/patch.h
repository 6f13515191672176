// The pixels around one marker, each with its place on the marker's own plane.
#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "calibration/pixel.h"

namespace umpire::vision {

// A place on a marker's plane, in cells from its centre: x to its right, y towards its bottom.
struct CellPoint {
  double x = 0, y = 0;
};

// Between a marker's cells and the picture's pixels, by a first guess at how it lies.
struct CellMapping {
  std::function<std::optional<calibration::PixelPoint>(CellPoint)> to_pixel;
  std::function<std::optional<CellPoint>(calibration::PixelPoint)> to_cells;
};

// Burnt-out paper piles up at white: 255, or 235 in video of limited range. Compression scatters it
// a little below that.
constexpr int kSaturationLevel = 231;

struct PixelPatch {
  // The pixel loops take this many at a time, so the arrays are padded to a multiple of it.
  static constexpr int kBlock = 32;

  std::vector<float> x, y;       // As in CellPoint, by the mapping.
  std::vector<float> value;      // Brightness.
  std::vector<float> mask;       // 1, or 0 for padding and for what is known to be hidden.
  float step_x = 0, step_y = 0;  // How fast x and y change from one pixel to the next.
  int merged = 1;                // How many of the picture's pixels lie along one of these.
  // The most that the camera can show, if the paper here is burnt out. A value as high as this says
  // only that the light was at least so bright.
  std::optional<float> ceiling;
};

// How many pixels may be merged along each axis, to leave at least `wanted` in a cell.
[[nodiscard]] int BinningFor(double cell_pixels, double wanted);

// Takes the pixels within `reach` cells of the centre along both axes, as far as the picture goes,
// merged down to `cell_pixels`. Returns nullopt if the mapping fails or little is in view.
[[nodiscard]] std::optional<PixelPatch> ExtractPatch(const cv::Mat& grey,
                                                     const CellMapping& mapping, double reach,
                                                     double cell_pixels);

}  // namespace umpire::vision
