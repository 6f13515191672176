// What the tracker makes of a frame, drawn over it, for a bug report.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

#include "vision/sources/frame.h"

namespace umpire::vision {

class CameraObserver;
class TableBelief;

// 8-bit BGR, with even sides, and at most 1280 pixels wide. `frame` is the last that was observed.
[[nodiscard]] cv::Mat DrawDebugPicture(const Frame& frame, const CameraObserver& observer,
                                       const TableBelief& belief, const std::string& trouble);

}  // namespace umpire::vision
