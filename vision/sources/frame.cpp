#include "vision/sources/frame.h"

#include <array>
#include <cassert>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "vision/sources/frame_pixels.h"
#include "vision/sources/pixel_loops.h"

namespace umpire::vision {
namespace {

class MatPixels : public FramePixels {
 public:
  explicit MatPixels(const cv::Mat& picture) : FramePixels(picture.size(), {}), picture_(picture) {
    assert(picture.type() == CV_8UC1 || picture.type() == CV_8UC3);
    if (picture.channels() == 1) {
      luma_ = picture;
    } else {
      cv::cvtColor(picture, luma_, cv::COLOR_BGR2GRAY);
    }
  }

  StoredPlanes Planes() const override { return {.luma = luma_}; }

  cv::Mat StoredColour(cv::Size size) const override {
    cv::Mat colour;
    cv::resize(picture_, colour, size, 0, 0, cv::INTER_AREA);
    if (colour.channels() == 1) cv::cvtColor(colour, colour, cv::COLOR_GRAY2BGR);
    return colour;
  }

 private:
  cv::Mat picture_, luma_;
};

cv::Size Transposed(cv::Size size, Orientation orientation) {
  return orientation.transpose ? cv::Size(size.height, size.width) : size;
}

cv::Rect StoredArea(cv::Rect area, cv::Size upright, Orientation orientation) {
  if (orientation.flip_across) area.x = upright.width - area.br().x;
  if (orientation.flip_down) area.y = upright.height - area.br().y;
  return orientation.transpose ? cv::Rect(area.y, area.x, area.height, area.width) : area;
}

cv::Mat ToFullRange(const cv::Mat& luma, const StoredPlanes& planes) {
  const double stretch = planes.video_range ? 255.0 / 219 : 1;
  cv::Mat full;
  luma.convertTo(full, CV_8U, stretch / (1 << (planes.bits - 8)),
                 planes.video_range ? -16 * stretch : 0);
  return full;
}

// The means of `plane` over the squares that tile `area` of the luma, as 8-bit levels from `zero`.
cv::Mat1f CellMeans(const StoredPlanes& planes, const cv::Mat& plane, cv::Rect area, int side,
                    double zero) {
  const int across = plane.cols < planes.luma.cols ? 2 : 1;
  const int down = plane.rows < planes.luma.rows ? 2 : 1;
  const cv::Mat part =
      plane({area.x / across, area.y / down, area.width / across, area.height / down});
  const cv::Size block(side / across, side / down);
  const double stretch = planes.video_range ? 255.0 / 219 : 1;
  return BlockMeans(part, block, static_cast<float>(stretch / (1 << (planes.bits - 8))),
                    static_cast<float>(-zero * stretch));
}

}  // namespace

Frame::Frame(Seconds time, const cv::Mat& picture)
    : Frame(time, std::make_shared<const MatPixels>(picture)) {}

Frame::Frame(Seconds time, std::shared_ptr<const FramePixels> pixels)
    : time_(time), pixels_(std::move(pixels)) {}

cv::Size Frame::Size() const { return Transposed(pixels_->stored_size_, pixels_->orientation_); }

const cv::Mat& Frame::Grey() const {
  std::call_once(pixels_->grey_made_, [this] {
    const StoredPlanes planes = pixels_->Planes();
    cv::Mat narrow;
    if (planes.bits > 8) planes.luma.convertTo(narrow, CV_8U, 1.0 / (1 << (planes.bits - 8)));
    pixels_->grey_ =
        ApplyOrientation(planes.bits > 8 ? narrow : planes.luma, pixels_->orientation_);
  });
  return pixels_->grey_;
}

cv::Mat Frame::FullRangeGrey(cv::Rect area) const {
  const StoredPlanes planes = pixels_->Planes();
  const cv::Mat stored = planes.luma(StoredArea(area, Size(), pixels_->orientation_));
  return ApplyOrientation(ToFullRange(stored, planes), pixels_->orientation_);
}

cv::Mat3f Frame::Thumbnail(int side) const {
  assert(side > 0 && side <= kLargestThumbnailSide && side % 2 == 0);
  const StoredPlanes planes = pixels_->Planes();
  const cv::Rect whole_squares(0, 0, Size().width / side * side, Size().height / side * side);
  const cv::Rect area = StoredArea(whole_squares, Size(), pixels_->orientation_);
  std::array<cv::Mat, 3> channels{
      CellMeans(planes, planes.luma, area, side, planes.video_range ? 16 : 0)};
  if (planes.blue.empty()) {
    cv::Mat small = pixels_->StoredColour(channels[0].size());
    cv::cvtColor(small, small, cv::COLOR_BGR2YCrCb);
    small.convertTo(small, CV_32F, 1, -128);
    cv::extractChannel(small, channels[1], 2);
    cv::extractChannel(small, channels[2], 1);
  } else {
    channels[1] = CellMeans(planes, planes.blue, area, side, 128);
    channels[2] = CellMeans(planes, planes.red, area, side, 128);
  }
  // Planes turn far more quickly apart than merged.
  for (cv::Mat& channel : channels) channel = ApplyOrientation(channel, pixels_->orientation_);
  cv::Mat merged;
  cv::merge(channels.data(), channels.size(), merged);
  return merged;
}

cv::Mat Frame::Colour(cv::Size size) const {
  const Orientation orientation = pixels_->orientation_;
  return ApplyOrientation(pixels_->StoredColour(Transposed(size, orientation)), orientation);
}

}  // namespace umpire::vision
