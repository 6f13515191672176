// When the markers do not fit what is stated, finds the simplest mistake that explains it.
#pragma once

#include <optional>
#include <vector>

#include "calibration/table_fit/table_fit.h"

namespace umpire::calibration {

struct FitDiagnosis {
  // With what is mistaken left out. Its covariance also covers any other explanation that fits as
  // well, and whatever misfit none explains.
  TableFit fit;
  TableEvidence evidence;  // That it was fitted to.
  std::vector<MarkerId> misplaced_anchors;
  bool lens_is_wrong = false;
  bool lens_may_be_wrong = false;  // That would explain the picture as well as what is blamed.
  bool height_is_wrong = false;
  bool table_size_is_wrong = false;
  bool print_scale_is_wrong = false;
  // How far the anchors still lie from their places along each axis, if that is more than stated.
  std::optional<Millimetres> anchor_scatter;
};

// Stepwise model selection: an assumption is dropped only while that lowers chi-squared by far
// more than chance would. Returns nullopt if the evidence fixes no camera.
[[nodiscard]] std::optional<FitDiagnosis> DiagnoseFit(const TableEvidence& evidence,
                                                      const Camera& start);

}  // namespace umpire::calibration
