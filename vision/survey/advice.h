// What a player is told about a set-up: the fault, and how to mend it.
#pragma once

#include <vector>

#include "vision/survey/camera_search.h"
#include "vision/survey/survey.h"

namespace umpire::vision {

[[nodiscard]] SurveyRefused TooFewAnchors(const TableModel& model,
                                          const std::vector<calibration::MarkerView>& seen);

// Anchors that are swapped, turned, out of place or unseen.
[[nodiscard]] std::vector<SetupWarning> AnchorWarnings(const TableModel& model,
                                                       const FoundCamera& found);

// The table's size, the print scale, and the camera's height, lens and view.
[[nodiscard]] std::vector<SetupWarning> CameraWarnings(const TableModel& model,
                                                       const FoundCamera& found,
                                                       const Exactness& exactness);

// "4", "4 and 6", "2, 4 and 6".
[[nodiscard]] std::string ListMarkers(const std::vector<MarkerId>& markers);

}  // namespace umpire::vision
