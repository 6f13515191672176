// What the anchors alone say, for aiming a camera and for finding it again.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "calibration/fitted_camera.h"
#include "vision/markers/marker_reader.h"

namespace umpire::vision {

// The game's anchors that can be read with no camera known, for a screen that helps to aim one.
struct AnchorInView {
  MarkerId marker;
  std::array<calibration::PixelPoint, 4> corners;  // From its own top left, by its top right.
};
[[nodiscard]] std::vector<AnchorInView> AnchorsInView(const MarkerReader& reader,
                                                      const cv::Mat& grey);

// Finds the camera again after a knock. It keeps the lens and the anchors' true places, so that
// what has not moved does not seem to have. Anchors that are covered or have been shifted are left
// out. Returns nullopt unless three or more agree.
[[nodiscard]] std::optional<calibration::FittedCamera> RefitCamera(
    const MarkerReader& reader, const cv::Mat& grey, const calibration::FittedCamera& before);

}  // namespace umpire::vision
