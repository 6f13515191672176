// Choosing among a webcam's modes.
#pragma once

#include <opencv2/core/types.hpp>
#include <optional>
#include <string>
#include <vector>

#include "platform/webcam.h"

namespace umpire::vision {

using platform::CameraInfo;
using platform::CameraMode;

// What a player may choose for a webcam. A stream or a file takes no notice.
struct CameraSettings {
  bool lock = true;              // Whether to hold focus and exposure: see FocusExposureLock.
  std::optional<cv::Size> size;  // In place of the best that it has.
};

// The best mode of each size, in the order in which to try them: first the largest up to 4K that is
// quick enough to follow play. A mode is MJPEG if it can be.
[[nodiscard]] std::vector<CameraMode> RankModes(std::vector<CameraMode> modes);

}  // namespace umpire::vision
