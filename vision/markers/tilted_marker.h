// Markers on a slope, to which a square fits badly: the misfit passes for something that hides
// them.
#pragma once

#include <opencv2/core.hpp>
#include <optional>

#include "calibration/marker_detection.h"
#include "vision/markers/marker_catalogue.h"
#include "vision/markers/sighting.h"

namespace umpire::vision {

// As SightingOf. But if `view` is off its size, and a parallelogram fits it far better, it is
// replaced by that.
[[nodiscard]] std::optional<Sighting> SightingEvenIfTilted(const MarkerCatalogue& catalogue,
                                                           const cv::Mat& grey,
                                                           const calibration::FittedCamera& fitted,
                                                           calibration::MarkerDetection& view);

}  // namespace umpire::vision
