// From a bare picture to a fitted camera, in two steps: by the anchors, and then by every marker.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>
#include <vector>

#include "calibration/table_fit/anchor_layout.h"
#include "calibration/table_fit/fit_diagnosis.h"
#include "vision/markers/marker_catalogue.h"

namespace umpire::vision {

struct FoundCamera {
  calibration::FitDiagnosis diagnosis;
  std::vector<calibration::LaidAnchor> anchors;
  bool is_by_landmarks = false;
};

// `lens` is for this picture's size. Throws InputError unless four well-spread anchors are seen,
// or enough of the `landmarks`.
[[nodiscard]] FoundCamera FindCamera(const TableModel& model, const MarkerCatalogue& catalogue,
                                     const cv::Mat& grey,
                                     const std::optional<calibration::Lens>& lens, Effort effort,
                                     std::span<const Anchor> landmarks = {});

}  // namespace umpire::vision
