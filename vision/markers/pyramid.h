// Part of a picture, and the same halved again and again.
#pragma once

#include <algorithm>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "calibration/pixel.h"

namespace umpire::vision {

class Pyramid {
 public:
  // `region` is inside `grey`, which must outlive this.
  Pyramid(const cv::Mat& grey, cv::Rect region);

  [[nodiscard]] int Levels() const { return static_cast<int>(levels_.size()); }
  [[nodiscard]] const cv::Mat& Level(int level) const { return levels_[level]; }
  [[nodiscard]] int LongerSide(int level) const {
    return std::max(levels_[level].cols, levels_[level].rows);
  }

  // The place in the whole picture of a place in one level.
  [[nodiscard]] calibration::PixelPoint ToPicture(int level, cv::Point2d at) const {
    const double scale = 1 << level;
    return {origin_.x + (at.x + 0.5) * scale - 0.5, origin_.y + (at.y + 0.5) * scale - 0.5};
  }

 private:
  cv::Point origin_;
  std::vector<cv::Mat> levels_;
};

}  // namespace umpire::vision
