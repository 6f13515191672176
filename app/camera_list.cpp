#include "app/camera_list.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "vision/sources/webcam_start.h"

namespace umpire::app {
namespace {

std::string CameraInWords(const vision::CameraInfo& camera) {
  std::string text = fmt::format("{}  {}\n", camera.device, camera.name);
  if (!camera.trouble.empty()) return text + fmt::format("  {}\n", camera.trouble);
  const std::vector<vision::CameraMode> modes = vision::RankModes(camera.modes);
  if (!modes.empty()) {
    const vision::CameraMode& best = modes.front();
    text += fmt::format("  {} x {}, {}", best.width, best.height,
                        best.mjpeg ? "MJPEG" : "uncompressed");
    text += best.frames_per_second
                ? fmt::format(", {:.0f} frames a second\n", *best.frames_per_second)
                : "\n";
  }
  if (modes.size() > 1)
    text += fmt::format("  For --camera-size: {}\n", vision::SizesInWords(modes));
  return text + fmt::format("  Focus {} be locked. Exposure {} be locked.\n",
                            camera.can_lock_focus ? "will" : "cannot",
                            camera.can_lock_exposure ? "will" : "cannot");
}

}  // namespace

std::string CameraListText(const std::vector<vision::CameraInfo>& cameras) {
  if (cameras.empty()) {
    return "No camera is plugged in.\nA phone will do: start a camera app that streams MJPEG or "
           "RTSP, "
           "and give the address\nthat it shows to `umpire play GAME --camera ADDRESS`.\n";
  }
  std::string text;
  for (const vision::CameraInfo& camera : cameras) text += CameraInWords(camera);
  return text +
         fmt::format("\nTo play with one: umpire play GAME --camera {}\n", cameras.front().device);
}

std::string CameraListJson(const std::vector<vision::CameraInfo>& cameras) {
  std::string lines;
  for (const vision::CameraInfo& camera : cameras) {
    nlohmann::ordered_json line{{"device", camera.device},
                                {"name", camera.name},
                                {"can_lock_focus", camera.can_lock_focus},
                                {"can_lock_exposure", camera.can_lock_exposure}};
    if (!camera.modes.empty()) {
      const vision::CameraMode best = vision::RankModes(camera.modes).front();
      line["width"] = best.width;
      line["height"] = best.height;
      line["frames_per_second"] = best.frames_per_second.value_or(0);
      line["mjpeg"] = best.mjpeg;
    }
    if (!camera.trouble.empty()) line["trouble"] = camera.trouble;
    lines += line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
  }
  return lines;
}

}  // namespace umpire::app
