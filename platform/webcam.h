// The cameras that are plugged in, and all that Umpire asks of one but its frames.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace umpire::platform {

struct CameraMode {
  int width = 0, height = 0;
  std::optional<double> frames_per_second;  // The most at this size, if the camera says.
  bool mjpeg = false;                       // Otherwise uncompressed.
  bool operator==(const CameraMode&) const = default;
};

struct CameraInfo {
  std::string device;  // What LiveOptions::address takes: "/dev/video0", or "0".
  std::string name;
  std::vector<CameraMode> modes;
  bool can_lock_focus = false;
  bool can_lock_exposure = false;
  std::string trouble;  // Why it cannot be used, in words for a player. Empty if it can.
};

// In the order of their devices. Empty if there are none.
[[nodiscard]] std::vector<CameraInfo> ListCameras();

enum class CameraControl { kFocus, kExposure };

// While it lasts, one of a camera's automatic controls is manual, at the value that the camera
// reported. Cameras remember their settings, so it is then switched back, or the next video call
// would be out of focus.
class ManualControl {
 public:
  explicit ManualControl(std::function<void()> set_free) : set_free_(std::move(set_free)) {}
  ~ManualControl() { set_free_(); }
  ManualControl(const ManualControl&) = delete;
  ManualControl& operator=(const ManualControl&) = delete;

 private:
  std::function<void()> set_free_;
};

// Null if the camera has no such control, or it is manual already.
using TakeControl = std::function<std::unique_ptr<ManualControl>(CameraControl)>;

struct Webcam {
  std::error_code error;  // Why it cannot be opened, if it cannot.
  // Nullopt for a device that gives no video, such as the second one that most webcams show.
  std::optional<CameraInfo> info;
  TakeControl take_control;
  // How FFmpeg opens it.
  std::string input_format, url;
  std::map<std::string, std::string> options;
};

// `device` is a number, or as in CameraInfo.
[[nodiscard]] Webcam OpenWebcam(const std::string& device);

}  // namespace umpire::platform
