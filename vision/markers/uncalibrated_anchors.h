// Finds a game's anchors with no camera known. They are large, so their outlines can be traced.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "calibration/marker_detection.h"
#include "vision/markers/marker_catalogue.h"

namespace umpire::vision {

struct UncalibratedAnchors {
  std::vector<calibration::MarkerDetection> views;  // In order of id, which may repeat.
  bool mirrored = false;                            // Most were read as in a mirror.
};

[[nodiscard]] UncalibratedAnchors FindUncalibratedAnchors(const MarkerCatalogue& catalogue,
                                                          const cv::Mat& grey,
                                                          Effort effort = Effort::kQuick);

}  // namespace umpire::vision
