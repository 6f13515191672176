#include "vision/survey/table_stitcher.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace umpire::vision {

TableStitcher::Warp TableStitcher::WarpFor(
    const std::shared_ptr<const calibration::Camera>& camera) const {
  // The camera is asked about one pixel in this many each way, and the rest are interpolated.
  constexpr int kGridStep = 8;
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
  const auto finer = [&](const cv::Mat& coarse) {
    cv::Mat fine;
    cv::resize(coarse, fine, coarse.size() * kGridStep);
    return fine({{kGridStep, kGridStep}, size_});
  };
  return {camera,
          {cvRound(lens.width * shrink), cvRound(lens.height * shrink)},
          finer(grid),
          finer(merit)};
}

void TableStitcher::ShareOut() {
  cv::Mat best(size_, CV_32F, cv::Scalar(1e-6));
  for (const Warp& warp : warps_) cv::max(best, warp.merit, best);
  for (Warp& warp : warps_) {
    warp.mask = warp.merit >= best;
    warp.box = cv::boundingRect(warp.mask);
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
    cv::remap(frames[i].frame.Colour(warp.reduced), part, warp.sources(warp.box), cv::noArray(),
              cv::INTER_LINEAR);
    part.copyTo(picture(warp.box), warp.mask(warp.box));
  }
  return picture;
}

cv::Size SizeOfTablePicture(const Table& table, int longer_side) {
  const Millimetres pixel = std::max(table.width, table.depth) / longer_side;
  return {std::max(1, cvRound(table.width / pixel)), std::max(1, cvRound(table.depth / pixel))};
}

}  // namespace umpire::vision
