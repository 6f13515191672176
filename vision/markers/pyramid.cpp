#include "vision/markers/pyramid.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace umpire::vision {

Pyramid::Pyramid(const cv::Mat& grey, cv::Rect region)
    : origin_(region.tl()), levels_{grey(region)} {
  constexpr int kLeastSide = 12;
  while (std::min(levels_.back().cols, levels_.back().rows) >= 2 * kLeastSide) {
    const cv::Size size = levels_.back().size() / 2;
    cv::Mat half;
    cv::resize(levels_.back()(cv::Rect({}, size * 2)), half, size, 0, 0, cv::INTER_AREA);
    levels_.push_back(half);
  }
}

}  // namespace umpire::vision
