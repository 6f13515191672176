#include "vision/sources/cameras.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "app/commands/commands.h"

namespace umpire::app {
namespace {

std::string CameraAsJson(const vision::CameraInfo& camera) {
  nlohmann::ordered_json line{{"device", camera.device},
                              {"name", camera.name},
                              {"can_lock_focus", camera.can_lock_focus},
                              {"can_lock_exposure", camera.can_lock_exposure}};
  if (const auto mode = vision::BestMode(camera.modes)) {
    line["width"] = mode->width;
    line["height"] = mode->height;
    line["frames_per_second"] = mode->frames_per_second;
    line["mjpeg"] = mode->mjpeg;
  }
  if (!camera.trouble.empty()) line["trouble"] = camera.trouble;
  return line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void PrintCamera(const vision::CameraInfo& camera) {
  fmt::print("{}  {}\n", camera.device, camera.name);
  if (!camera.trouble.empty()) {
    fmt::print("  {}\n", camera.trouble);
    return;
  }
  if (const auto mode = vision::BestMode(camera.modes)) {
    fmt::print("  {} x {}, {}", mode->width, mode->height, mode->mjpeg ? "MJPEG" : "uncompressed");
    if (mode->frames_per_second > 0)
      fmt::print(", {:.0f} frames a second", mode->frames_per_second);
    fmt::print("\n");
  }
  fmt::print("  Focus {} be locked. Exposure {} be locked.\n",
             camera.can_lock_focus ? "will" : "cannot",
             camera.can_lock_exposure ? "will" : "cannot");
}

void RunCameras(const Arguments& arguments) {
  const std::vector<vision::CameraInfo> cameras = vision::ListCameras();
  if (arguments.Has("--json")) {
    for (const vision::CameraInfo& camera : cameras) fmt::print("{}\n", CameraAsJson(camera));
    return;
  }
  for (const vision::CameraInfo& camera : cameras) PrintCamera(camera);
  if (cameras.empty()) {
    fmt::print(
        "No camera is plugged in.\nA phone will do: start a camera app that streams MJPEG or RTSP, "
        "and give the address\nthat it shows to `umpire play GAME --camera ADDRESS`.\n");
  } else {
    fmt::print("\nTo play with one: umpire play GAME --camera {}\n", cameras.front().device);
  }
}

}  // namespace

Subcommand CamerasCommand() {
  return {.name = "cameras",
          .summary = "List the cameras that are plugged in",
          .example = "umpire cameras",
          .parameters = {JsonParameter()},
          .run = RunCameras};
}

}  // namespace umpire::app
