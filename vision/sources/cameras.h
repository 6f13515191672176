// The cameras that are plugged into this computer.
#pragma once

#include <opencv2/core/types.hpp>
#include <optional>
#include <string>
#include <vector>

namespace umpire::vision {

struct CameraMode {
  int width = 0, height = 0;
  std::optional<double> frames_per_second;  // The most at this size, if the camera says.
  bool mjpeg = false;                       // Otherwise uncompressed.
  bool operator==(const CameraMode&) const = default;
};

struct CameraInfo {
  std::string device;  // What LiveOptions::address takes: "/dev/video0".
  std::string name;
  std::vector<CameraMode> modes;
  bool can_lock_focus = false;
  bool can_lock_exposure = false;
  std::string trouble;  // Why it cannot be used, in words for a player. Empty if it can.
};

// What a player may choose for a webcam. A stream or a file takes no notice.
struct CameraSettings {
  bool lock = true;              // Whether to hold focus and exposure: see FocusExposureLock.
  std::optional<cv::Size> size;  // In place of the best that it has.
};

// In the order of their devices. Empty if there are none.
[[nodiscard]] std::vector<CameraInfo> ListCameras();

// The best mode of each size, in the order in which to try them: first the largest up to 4K that is
// quick enough to follow play. A mode is MJPEG if it can be.
[[nodiscard]] std::vector<CameraMode> RankModes(std::vector<CameraMode> modes);

}  // namespace umpire::vision
