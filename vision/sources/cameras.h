// The cameras that are plugged into this computer.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace umpire::vision {

struct CameraMode {
  int width = 0, height = 0;
  double frames_per_second = 0;  // The most at this size; 0 if the camera does not say.
  bool mjpeg = false;            // Otherwise uncompressed.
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

// In the order of their devices. Empty if there are none.
[[nodiscard]] std::vector<CameraInfo> ListCameras();

// The mode to ask for: the largest up to 4K that is quick enough to follow play, MJPEG if it can
// be.
[[nodiscard]] std::optional<CameraMode> BestMode(const std::vector<CameraMode>& modes);

}  // namespace umpire::vision
