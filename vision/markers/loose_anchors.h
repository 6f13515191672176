// Finds a game's anchors with no camera known. They are large, so their outlines can be traced.
#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "calibration/marker_view.h"
#include "vision/markers/marker_catalogue.h"

namespace umpire::vision {

struct LooseAnchors {
  std::vector<calibration::MarkerView> views;  // In order of id, which may repeat.
  bool mirrored = false;                       // The picture is, by most of them.
};

[[nodiscard]] LooseAnchors FindLooseAnchors(const MarkerCatalogue& catalogue, const cv::Mat& grey,
                                            Effort effort = Effort::kQuick);

}  // namespace umpire::vision
