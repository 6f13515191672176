#include "vision/sources/webcam_start.h"

#include <fmt/core.h>

#include <vector>

namespace umpire::vision {

std::string SizesInWords(const std::vector<CameraMode>& modes) {
  std::string words;
  for (const CameraMode& mode : RankModes(modes)) {
    words += fmt::format("{}{}x{}", words.empty() ? "" : ", ", mode.width, mode.height);
  }
  return words;
}

WebcamStart StartWebcam(const std::optional<CameraInfo>& camera, std::optional<cv::Size> size,
                        const ModeAttempt& attempt) {
  if (!camera) {
    return {.refusal =
                "That device gives no video. Most webcams take two numbers, and only the "
                "first is the picture. `umpire cameras` lists the right ones."};
  }
  if (camera->modes.empty()) {
    attempt(size ? std::optional(CameraMode{size->width, size->height}) : std::nullopt);
    return {};
  }
  std::vector<CameraMode> modes = RankModes(camera->modes);
  std::erase_if(modes, [&](const CameraMode& mode) {
    return size && size != cv::Size(mode.width, mode.height);
  });
  if (modes.empty()) {
    return {.refusal = fmt::format("It has no size {}x{}. Give --camera-size one of {}.",
                                   size->width, size->height, SizesInWords(camera->modes))};
  }
  for (const CameraMode& mode : modes) {
    if (!attempt(mode)) continue;
    if (mode == modes.front()) break;
    return {
        .warning = fmt::format(
            "The camera's USB port has too little bandwidth for {} x {}, so it runs at {} x {}. "
            "For a sharper picture, plug it straight into the computer, away from other cameras.",
            modes.front().width, modes.front().height, mode.width, mode.height)};
  }
  return {};
}

}  // namespace umpire::vision
