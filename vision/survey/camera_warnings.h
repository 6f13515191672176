// What a player is told about the table's size, the print scale and the camera.
#pragma once

#include <vector>

#include "vision/survey/camera_search.h"
#include "vision/survey/survey.h"

namespace umpire::vision {

[[nodiscard]] std::vector<SetupWarning> CameraWarnings(const TableModel& model,
                                                       const FoundCamera& found,
                                                       const Exactness& exactness);

// Of any part of the table that none of them sees.
[[nodiscard]] std::optional<SetupWarning> OutOfView(
    const TableModel& model, std::span<const calibration::FittedCamera> cameras);

}  // namespace umpire::vision
