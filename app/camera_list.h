// What `umpire cameras` prints.
#pragma once

#include <string>
#include <vector>

#include "vision/sources/cameras.h"

namespace umpire::app {

[[nodiscard]] std::string CameraListText(const std::vector<vision::CameraInfo>& cameras);

// A line for each camera, and so nothing for none.
[[nodiscard]] std::string CameraListJson(const std::vector<vision::CameraInfo>& cameras);

}  // namespace umpire::app
