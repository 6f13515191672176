#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>

#include "rules/vocabulary/units.h"

namespace umpire::calibration {
struct Camera;
}

namespace umpire::session {

// A picture of the table. It travels beside a view, and is no part of it.
struct Picture {
  cv::Mat colour;  // BGR, at the source's full size, which is the size that `camera` describes.
  std::shared_ptr<const calibration::Camera> camera;  // Null until the anchors have been read.
  Seconds time;
  // A ruling's own picture, from a match whose video is not at hand. It has no camera, and is
  // already squared to the table: it spans exactly the table, north up.
  bool squared = false;
};

}  // namespace umpire::session
