// Finds a sheet of paper: pale blobs suggest four rough sides, and the picture's edges prove them.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "vision/stills/sheet_fit.h"

namespace umpire::vision {

// Looks for a pale sheet with four straight edges, wholly in view. It may be printed on, and things
// may stand on it or cover a corner. `picture` is BGR. Takes a few tenths of a second.
[[nodiscard]] std::optional<SheetCorners> FindSheet(const cv::Mat& picture);

}  // namespace umpire::vision
