// Box downsampling and rotation, the two jobs that read every pixel of a frame. Each is several
// times quicker than OpenCV's own.
#pragma once

#include <opencv2/core/mat.hpp>

#include "vision/sources/frame_pixels.h"

namespace umpire::vision {

// The mean of each whole block of a plane of 8 or 16 bits, times `gain` and plus `offset`.
[[nodiscard]] cv::Mat1f BlockMeans(const cv::Mat& plane, cv::Size block, float gain, float offset);

// Shares the pixels of a picture that is upright already.
[[nodiscard]] cv::Mat ApplyOrientation(const cv::Mat& stored, Orientation orientation);

}  // namespace umpire::vision
