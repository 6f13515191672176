// Between a camera's picture and the table's grid.
#pragma once

#include "calibration/camera.h"
#include "vision/sources/frame.h"
#include "vision/tracking/observer/cell_image.h"
#include "vision/tracking/observer/table_grid.h"

namespace umpire::vision {

struct RectifiedFrame {
  Seconds time;
  CellImage colours;
  cv::Mat1b in_picture;       // The other cells are black.
  bool camera_moved = false;  // Since the last one, so that sharp edges shimmer.
};

// Resamples the frame's thumbnail, bilinearly.
[[nodiscard]] RectifiedFrame Rectify(const Frame& frame, const calibration::Camera& camera,
                                     const TableGrid& grid);

// The part of the picture that shows these cells.
[[nodiscard]] cv::Rect PixelsOf(cv::Rect cells, const calibration::Camera& camera,
                                const TableGrid& grid);

}  // namespace umpire::vision
