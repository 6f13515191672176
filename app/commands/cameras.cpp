#include <fmt/core.h>

#include "app/camera_list.h"
#include "app/commands/commands.h"

namespace umpire::app {

Subcommand CamerasCommand() {
  return {.name = "cameras",
          .summary = "List the cameras that are plugged in",
          .example = "umpire cameras",
          .parameters = {JsonParameter()},
          .run = [](const Arguments& arguments) {
            const std::vector<vision::CameraInfo> cameras = platform::ListCameras();
            fmt::print("{}",
                       arguments.Has("--json") ? CameraListJson(cameras) : CameraListText(cameras));
          }};
}

}  // namespace umpire::app
