// Which of a webcam's modes to stream in.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "vision/sources/cameras.h"

namespace umpire::vision {

// Both are sentences for a player.
struct WebcamStart {
  std::optional<std::string> refusal;  // Why no mode was tried.
  std::optional<std::string> warning;  // That it had to make do with a smaller one.
};

// Starts the stream in a mode, or in the driver's own if the camera lists none. Returns false if
// the USB bus has no room for it.
using ModeAttempt = std::function<bool(const std::optional<CameraMode>& mode)>;

// Tries the best mode and then ever smaller ones, or only that of `size`. `camera` is nullopt for a
// device that gives no video.
[[nodiscard]] WebcamStart StartWebcam(const std::optional<CameraInfo>& camera,
                                      std::optional<cv::Size> size, const ModeAttempt& attempt);

// "3840x2160, 1920x1080": each as --camera-size takes it.
[[nodiscard]] std::string SizesInWords(const std::vector<CameraMode>& modes);

}  // namespace umpire::vision
