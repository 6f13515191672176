#include "session/table_picture.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "vision/stills/photo.h"

namespace umpire::session {
namespace {

constexpr int kLongSide = 1600;
constexpr int kJpegQuality = 75;

// The camera is asked about one pixel in this many each way, and the rest are interpolated.
constexpr int kGridStep = 8;

}  // namespace

void TablePicture::Show(const vision::Frame& frame,
                        std::shared_ptr<const calibration::Camera> camera) {
  if (camera != camera_) warp_.reset();
  if (camera != camera_ || !frame_ || frame_->Time() != frame.Time()) jpeg_.clear();
  frame_ = frame;
  camera_ = std::move(camera);
}

const std::string& TablePicture::Jpeg(const Table& table) {
  if (jpeg_.empty() && frame_ && camera_) {
    const Millimetres pixel = std::max(table.width, table.depth) / kLongSide;
    const cv::Size size(std::max(1, cvRound(table.width / pixel)),
                        std::max(1, cvRound(table.depth / pixel)));
    if (!warp_) warp_.emplace(*camera_, table, size);
    jpeg_ = vision::EncodeJpeg(warp_->Square(*frame_), kJpegQuality);
  }
  return jpeg_;
}

cv::Mat TableWarp::Square(const vision::Frame& frame) const {
  cv::Mat squared;
  cv::remap(frame.Colour(reduced_), squared, sources_, cv::noArray(), cv::INTER_LINEAR);
  return squared;
}

TableWarp::TableWarp(const calibration::Camera& camera, const Table& table, cv::Size size) {
  const calibration::Lens& lens = camera.lens;
  const double shrink =
      std::min(1.0, 1.2 * std::max(size.width, size.height) / std::max(lens.width, lens.height));
  reduced_ = {cvRound(lens.width * shrink), cvRound(lens.height * shrink)};
  const int columns = (size.width + kGridStep - 1) / kGridStep;
  const int rows = (size.height + kGridStep - 1) / kGridStep;
  // A ring of cells beyond the table keeps the interpolation true up to its edge.
  cv::Mat2f grid(rows + 2, columns + 2, cv::Vec2f(-1, -1));
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.cols; ++column) {
      const TablePoint point{table.width * ((column - 0.5) * kGridStep / size.width),
                             table.depth * (1 - (row - 0.5) * kGridStep / size.height)};
      if (const auto pixel = calibration::Project(camera, point)) {
        grid(row, column) =
            cv::Vec2d((pixel->u + 0.5) * shrink - 0.5, (pixel->v + 0.5) * shrink - 0.5);
      }
    }
  }
  cv::Mat fine;
  cv::resize(grid, fine, grid.size() * kGridStep);
  sources_ = fine({{kGridStep, kGridStep}, size});
}

}  // namespace umpire::session
