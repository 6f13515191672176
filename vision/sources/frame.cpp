#include "vision/sources/frame.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <span>
#include <type_traits>
#include <vector>

#include "vision/sources/frame_pixels.h"

namespace umpire::vision {
namespace {

class MatPixels : public FramePixels {
 public:
  explicit MatPixels(const cv::Mat& picture) : FramePixels(picture.size(), {}), picture_(picture) {
    CV_Assert(picture.type() == CV_8UC1 || picture.type() == CV_8UC3);
    if (picture.channels() == 1) {
      luma_ = picture;
    } else {
      cv::cvtColor(picture, luma_, cv::COLOR_BGR2GRAY);
    }
  }

  StoredLuma Luma() const override { return {.plane = luma_}; }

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

// Shares the pixels of a picture that is upright already.
cv::Mat StoodUpright(const cv::Mat& stored, Orientation orientation) {
  cv::Mat turned = orientation.transpose ? cv::Mat(stored.t()) : stored;
  if (!orientation.flip_across && !orientation.flip_down) return turned;
  cv::Mat flipped;
  const int one_way = orientation.flip_across ? 1 : 0;
  cv::flip(turned, flipped, orientation.flip_across && orientation.flip_down ? -1 : one_way);
  return flipped;
}

cv::Rect StoredArea(cv::Rect area, cv::Size upright, Orientation orientation) {
  if (orientation.flip_across) area.x = upright.width - area.br().x;
  if (orientation.flip_down) area.y = upright.height - area.br().y;
  return orientation.transpose ? cv::Rect(area.y, area.x, area.height, area.width) : area;
}

// `values` are sums of `count` of the luma's samples.
cv::Mat ToFullRange(const cv::Mat& values, const StoredLuma& luma, int count = 1) {
  const double stretch = luma.video_range ? 255.0 / 219 : 1;
  cv::Mat full;
  values.convertTo(full, CV_8U, stretch / (count << (luma.bits - 8)),
                   luma.video_range ? -16 * stretch : 0);
  return full;
}

// Adds up `rows` rows, `stride` samples apart. Runs of a fixed length let the compiler vectorise.
template <typename Sample, typename Sum>
void SumColumns(const Sample* top, std::size_t stride, int rows, std::vector<Sum>& sums) {
  constexpr std::size_t kRun = 32;
  std::size_t x = 0;
  for (; x + kRun <= sums.size(); x += kRun) {
    std::array<Sum, kRun> run{};
    for (int row = 0; row < rows; ++row) {
      const Sample* samples = top + row * stride + x;
      for (std::size_t i = 0; i < kRun; ++i) run[i] = static_cast<Sum>(run[i] + samples[i]);
    }
    std::ranges::copy(run, &sums[x]);
  }
  for (; x < sums.size(); ++x) {
    sums[x] = 0;
    for (int row = 0; row < rows; ++row)
      sums[x] = static_cast<Sum>(sums[x] + top[row * stride + x]);
  }
}

// The sum over each square, of every `row_step`th row.
template <typename Sample>
cv::Mat SumSquares(const cv::Mat& plane, int side, int row_step) {
  using Sum = std::conditional_t<sizeof(Sample) == 1, std::uint16_t, std::uint32_t>;
  cv::Mat_<int> squares(plane.rows / side, plane.cols / side);
  std::vector<Sum> columns(plane.cols);
  for (int y = 0; y < squares.rows; ++y) {
    SumColumns(plane.ptr<Sample>(y * side), plane.step1() * row_step, side / row_step, columns);
    const Sum* column = columns.data();
    for (int& square : std::span(squares[y], squares.cols)) {
      square = static_cast<int>(std::accumulate(column, column + side, 0U));
      column += side;
    }
  }
  return squares;
}

}  // namespace

Frame::Frame(Seconds time, const cv::Mat& picture)
    : Frame(time, std::make_shared<const MatPixels>(picture)) {}

Frame::Frame(Seconds time, std::shared_ptr<const FramePixels> pixels)
    : time_(time), pixels_(std::move(pixels)) {}

cv::Size Frame::Size() const { return Transposed(pixels_->stored_size_, pixels_->orientation_); }

const cv::Mat& Frame::Grey() const {
  std::call_once(pixels_->grey_made_, [this] {
    const StoredLuma luma = pixels_->Luma();
    cv::Mat narrow;
    if (luma.bits > 8) luma.plane.convertTo(narrow, CV_8U, 1.0 / (1 << (luma.bits - 8)));
    pixels_->grey_ = StoodUpright(luma.bits > 8 ? narrow : luma.plane, pixels_->orientation_);
  });
  return pixels_->grey_;
}

bool Frame::HasVideoRange() const { return pixels_->Luma().video_range; }

cv::Mat Frame::FullRangeGrey(cv::Rect area) const {
  const StoredLuma luma = pixels_->Luma();
  const cv::Mat stored = luma.plane(StoredArea(area, Size(), pixels_->orientation_));
  return StoodUpright(ToFullRange(stored, luma), pixels_->orientation_);
}

cv::Mat Frame::Thumbnail(int side) const {
  CV_Assert(side > 0 && side <= 256);
  const StoredLuma luma = pixels_->Luma();
  const cv::Rect whole_squares(0, 0, Size().width / side * side, Size().height / side * side);
  const cv::Mat stored = luma.plane(StoredArea(whole_squares, Size(), pixels_->orientation_));
  // Reading the picture is most of the cost, and a large square's mean needs only half its rows.
  const int row_step = side >= 8 ? 2 : 1;
  const cv::Mat sums = luma.bits > 8 ? SumSquares<std::uint16_t>(stored, side, row_step)
                                     : SumSquares<std::uint8_t>(stored, side, row_step);
  return StoodUpright(ToFullRange(sums, luma, side * (side / row_step)), pixels_->orientation_);
}

cv::Mat Frame::Colour(cv::Size size) const {
  const Orientation orientation = pixels_->orientation_;
  return StoodUpright(pixels_->StoredColour(Transposed(size, orientation)), orientation);
}

}  // namespace umpire::vision
