// Markers on the table that the game does not know.
#pragma once

#include <vector>

#include "vision/survey/survey.h"

namespace umpire::vision {

// Those from `first` on, of the size of the game's base markers and lying flat, in order of id.
[[nodiscard]] std::vector<Sighting> FindUnlistedMarkers(const TableModel& model,
                                                        const cv::Mat& grey,
                                                        const calibration::FittedCamera& fitted,
                                                        MarkerId first);

}  // namespace umpire::vision
