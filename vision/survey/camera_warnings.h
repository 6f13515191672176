// What a player is told about the table's size, the print scale and the camera.
#pragma once

#include <vector>

#include "vision/survey/camera_search.h"
#include "vision/survey/survey.h"

namespace umpire::vision {

[[nodiscard]] std::vector<SetupWarning> CameraWarnings(const TableModel& model,
                                                       const FoundCamera& found,
                                                       const Exactness& exactness);

}  // namespace umpire::vision
