// One picture from a camera or a file, with its own time.
#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>

#include "rules/vocabulary/units.h"

namespace umpire::vision {

class FramePixels;

constexpr int kLargestThumbnailSide = 22;

// Copies share the pixels, which never change, so a frame is cheap to copy and safe to hand to
// another thread. Every picture it gives is upright and has square pixels, whatever the video's
// tags.
class Frame {
 public:
  // `picture` is 8-bit grey or BGR. It is not copied, so do not write to it afterwards.
  Frame(Seconds time, const cv::Mat& picture);
  Frame(Seconds time, std::shared_ptr<const FramePixels> pixels);

  [[nodiscard]] Seconds Time() const { return time_; }
  [[nodiscard]] Frame At(Seconds time) const { return {time, pixels_}; }
  [[nodiscard]] cv::Size Size() const;

  // The brightness, 8-bit, as it was coded: in most video black is 16 and white is 235. Often it is
  // the decoder's own memory: do not write to it, and clone it if it must outlive the frame.
  [[nodiscard]] const cv::Mat& Grey() const;

  // A new picture of `area`, which must lie inside the frame: 8-bit grey, black 0 and white 255.
  [[nodiscard]] cv::Mat FullRangeGrey(cv::Rect area) const;
  [[nodiscard]] cv::Mat FullRangeGrey() const { return FullRangeGrey({{}, Size()}); }

  // The mean of each whole square of `side` pixels, which must be even, from the top left:
  // brightness from 0 to 255, then the blue and red differences, which are 0 for grey. It costs far
  // less than Grey() does for a rotated or 10-bit frame.
  [[nodiscard]] cv::Mat3f Thumbnail(int side) const;

  // A new 8-bit BGR picture, stretched to `size`.
  [[nodiscard]] cv::Mat Colour(cv::Size size) const;
  [[nodiscard]] cv::Mat Colour() const { return Colour(Size()); }

 private:
  Seconds time_;
  std::shared_ptr<const FramePixels> pixels_;
};

}  // namespace umpire::vision
