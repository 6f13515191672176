// Finds which family a picture's markers are of, when it is not the one stated.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <set>

#include "calibration/marker_family.h"

namespace umpire::calibration {

// The family in which most of `ids` are seen in `picture`, if that is three or more, and over twice
// as many as in `stated`. It runs OpenCV's detector once for each family, and so is slow.
[[nodiscard]] std::optional<MarkerFamily> FindOtherFamily(const cv::Mat& picture,
                                                          MarkerFamily stated,
                                                          const std::set<MarkerId>& ids);

}  // namespace umpire::calibration
