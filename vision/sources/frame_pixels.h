// The storage behind a Frame: its planes as they were decoded, and their orientation.
#pragma once

#include <mutex>
#include <opencv2/core/mat.hpp>

namespace umpire::vision {

// From stored to upright: first the transposition, then the flips.
struct Orientation {
  bool transpose = false;
  bool flip_across = false;
  bool flip_down = false;
};

struct StoredPlanes {
  cv::Mat luma;       // CV_8U, or CV_16U with `bits` of it used.
  cv::Mat blue, red;  // Cb and Cr, if each has a plane of its own.
  int bits = 8;
  bool video_range = false;
};

class FramePixels {
 public:
  FramePixels(cv::Size stored_size, Orientation orientation)
      : stored_size_(stored_size), orientation_(orientation) {}
  virtual ~FramePixels() = default;

  [[nodiscard]] virtual StoredPlanes Planes() const = 0;
  [[nodiscard]] virtual cv::Mat StoredColour(cv::Size size) const = 0;  // A new BGR picture.

 private:
  friend class Frame;

  cv::Size stored_size_;
  Orientation orientation_;
  mutable std::once_flag grey_made_;
  mutable cv::Mat grey_;
};

}  // namespace umpire::vision
