// Tells a player why a marker that was seen is left out, or is placed less exactly than the rest.
#pragma once

#include <vector>

#include "vision/markers/still_reading.h"
#include "vision/survey/survey.h"

namespace umpire::vision {

// `missing` are the markers of the pieces that could not be placed.
[[nodiscard]] std::vector<SetupWarning> MarkerWarnings(const TableModel& model,
                                                       const StillReading& still,
                                                       const std::vector<MarkerId>& missing);

// "Marker 21 (Hussars)".
[[nodiscard]] std::string DescribeMarker(const TableModel& model, MarkerId marker);

}  // namespace umpire::vision
