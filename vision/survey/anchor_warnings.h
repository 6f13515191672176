// What a player is told about the anchors.
#pragma once

#include <string>
#include <vector>

#include "vision/survey/camera_search.h"
#include "vision/survey/setup_warning.h"

namespace umpire::vision {

[[nodiscard]] SurveyRefused TooFewAnchors(const TableModel& model,
                                          const std::vector<calibration::MarkerDetection>& seen);

// Anchors that are swapped, turned, out of place or unseen.
[[nodiscard]] std::vector<SetupWarning> AnchorWarnings(const TableModel& model,
                                                       const FoundCamera& found);

// "4", "4 and 6", "2, 4 and 6".
[[nodiscard]] std::string ListMarkers(const std::vector<MarkerId>& markers);

}  // namespace umpire::vision
