#include "vision/survey/table_stitcher.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace umpire::vision {

namespace {

// The camera is asked about one pixel in this many each way, and the rest are interpolated.
constexpr int kGridStep = 8;
// The whole picture in floats would take tens of megabytes.
constexpr int kBandRows = 8 * kGridStep;

// A grid's values at every pixel of one band of the picture, which begins on a row of the grid.
cv::Mat Interpolated(const cv::Mat& grid, cv::Rect band) {
  const int first = band.y / kGridStep;
  const cv::Mat rows = grid.rowRange(first, std::min(grid.rows, first + kBandRows / kGridStep + 2));
  cv::Mat fine;
  cv::resize(rows, fine, rows.size() * kGridStep);
  return fine({{kGridStep + band.x, kGridStep}, band.size()});
}

}  // namespace

TableStitcher::Warp TableStitcher::WarpFor(
    const std::shared_ptr<const calibration::Camera>& camera) const {
  const calibration::Lens& lens = camera->lens;
  const double shrink =
      std::min(1.0, 1.2 * std::max(size_.width, size_.height) / std::max(lens.width, lens.height));
  // A ring of cells beyond the table keeps the interpolation true up to its edge.
  cv::Mat2f grid((size_.height + kGridStep - 1) / kGridStep + 2,
                 (size_.width + kGridStep - 1) / kGridStep + 2, cv::Vec2f(-1, -1));
  cv::Mat1f merit(grid.size(), 0.F);
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.cols; ++column) {
      const TablePoint point{width_ * ((column - 0.5) * kGridStep / size_.width),
                             depth_ * (1 - (row - 0.5) * kGridStep / size_.height)};
      const auto pixel = Project(*camera, point);
      if (!pixel) continue;
      grid(row, column) =
          cv::Vec2d((pixel->u + 0.5) * shrink - 0.5, (pixel->v + 0.5) * shrink - 0.5);
      if (InPicture(lens, *pixel))
        merit(row, column) =
            static_cast<float>(1 / (1 + Distance(point, camera->eye) / camera->height));
    }
  }
  return {camera, {cvRound(lens.width * shrink), cvRound(lens.height * shrink)}, grid, merit};
}

void TableStitcher::ShareOut() {
  cv::Mat1b owners(size_, 0);  // From 1.
  for (int top = 0; top < size_.height; top += kBandRows) {
    const cv::Rect band(0, top, size_.width, std::min(kBandRows, size_.height - top));
    cv::Mat best(band.size(), CV_32F, cv::Scalar(1e-6));
    for (std::size_t i = 0; i < warps_.size(); ++i) {
      const cv::Mat merit = Interpolated(warps_[i].merit, band);
      owners(band).setTo(static_cast<double>(i + 1), merit >= best);
      cv::max(best, merit, best);
    }
  }
  for (std::size_t i = 0; i < warps_.size(); ++i) {
    Warp& warp = warps_[i];
    const cv::Mat own = owners == static_cast<double>(i + 1);
    warp.box = cv::boundingRect(own);
    if (warp.box.empty()) continue;
    warp.box |= warp.box - cv::Point(0, warp.box.y % kGridStep);
    warp.mask = own(warp.box).clone();
    warp.whole_places.create(warp.box.size(), CV_16SC2);
    warp.fractions.create(warp.box.size(), CV_16U);
    for (int top = 0; top < warp.box.height; top += kBandRows) {
      const cv::Rect band(0, top, warp.box.width, std::min(kBandRows, warp.box.height - top));
      cv::convertMaps(Interpolated(warp.grid, band + warp.box.tl()), cv::noArray(),
                      warp.whole_places(band), warp.fractions(band), CV_16SC2);
    }
  }
}

cv::Mat TableStitcher::Stitch(std::span<const FrameOfCamera> frames) {
  bool has_changed = warps_.size() != frames.size();
  warps_.resize(frames.size());
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (warps_[i].camera == frames[i].camera) continue;
    warps_[i] = WarpFor(frames[i].camera);
    has_changed = true;
  }
  if (has_changed) ShareOut();
  cv::Mat picture(size_, CV_8UC3, cv::Scalar()), part;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Warp& warp = warps_[i];
    if (warp.box.empty()) continue;
    cv::remap(frames[i].frame.Colour(warp.reduced), part, warp.whole_places, warp.fractions,
              cv::INTER_LINEAR);
    part.copyTo(picture(warp.box), warp.mask);
  }
  return picture;
}

cv::Size SizeOfTablePicture(const Table& table, int longer_side) {
  const Millimetres pixel = std::max(table.width, table.depth) / longer_side;
  return {std::max(1, cvRound(table.width / pixel)), std::max(1, cvRound(table.depth / pixel))};
}

}  // namespace umpire::vision
