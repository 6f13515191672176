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
  if (camera != camera_) sources_.release();
  if (camera != camera_ || !frame_ || frame_->Time() != frame.Time()) jpeg_.clear();
  frame_ = frame;
  camera_ = std::move(camera);
}

const std::string& TablePicture::Jpeg(const Table& table) {
  if (jpeg_.empty() && frame_ && camera_) {
    if (sources_.empty()) MapTable(table);
    cv::Mat squared;
    cv::remap(frame_->Colour(reduced_), squared, sources_, cv::noArray(), cv::INTER_LINEAR);
    jpeg_ = vision::EncodeJpeg(squared, kJpegQuality);
  }
  return jpeg_;
}

void TablePicture::MapTable(const Table& table) {
  const calibration::Lens& lens = camera_->lens;
  const double shrink = std::min(1.0, 1.2 * kLongSide / std::max(lens.width, lens.height));
  reduced_ = {cvRound(lens.width * shrink), cvRound(lens.height * shrink)};

  const Millimetres cell = std::max(table.width, table.depth) * kGridStep / kLongSide;
  const int columns = std::max(1, cvRound(table.width / cell));
  const int rows = std::max(1, cvRound(table.depth / cell));
  // A ring of cells beyond the table keeps the interpolation true up to its edge.
  cv::Mat2f grid(rows + 2, columns + 2, cv::Vec2f(-1, -1));
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.cols; ++column) {
      const TablePoint point{table.width * ((column - 0.5) / columns),
                             table.depth * (1 - (row - 0.5) / rows)};
      if (const auto pixel = calibration::Project(*camera_, point)) {
        grid(row, column) =
            cv::Vec2d((pixel->u + 0.5) * shrink - 0.5, (pixel->v + 0.5) * shrink - 0.5);
      }
    }
  }
  cv::Mat fine;
  cv::resize(grid, fine, grid.size() * kGridStep);
  sources_ = fine({kGridStep, kGridStep, columns * kGridStep, rows * kGridStep});
}

}  // namespace umpire::session
