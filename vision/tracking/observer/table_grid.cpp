#include "vision/tracking/observer/table_grid.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "vision/sources/frame.h"

namespace umpire::vision {
namespace {

constexpr Millimetres kWatchedMargin{70};
constexpr TablePoint kBeyondTheHorizon{{-1e5}, {-1e5}};

Millimetres DistanceOutside(const Table& table, TablePoint point) {
  return std::max({-point.x, -point.y, point.x - table.width, point.y - table.depth});
}

}  // namespace

TableGrid::TableGrid(cv::Size picture)
    : picture_(picture),
      side_(2 * std::clamp((std::max(picture.width, picture.height) + 320) / 640, 1,
                           kLargestThumbnailSide / 2)),
      on_table_(picture.height / side_, picture.width / side_, 255),
      watched_(on_table_.clone()),
      afar_(on_table_.size(), 0) {
  if (!afar_.empty()) cv::rectangle(afar_, All(), 255);
}

TableGrid::TableGrid(const calibration::Camera& camera, const Table& table)
    : TableGrid(cv::Size(camera.lens.width, camera.lens.height)) {
  camera_ = camera;
  span_ = side_ * calibration::PixelSpan(camera, {table.width / 2, table.depth / 2}).value_or(1_mm);
  ground_.create(on_table_.size());
  for (int y = 0; y < ground_.rows; ++y) {
    for (int x = 0; x < ground_.cols; ++x) {
      const calibration::PixelPoint centre{(x + 0.5) * side_ - 0.5, (y + 0.5) * side_ - 0.5};
      const TablePoint point = calibration::Locate(camera, centre).value_or(kBeyondTheHorizon);
      ground_(y, x) = cv::Vec2d(point.x.value, point.y.value);
      const Millimetres outside = DistanceOutside(table, point);
      if (outside > 0_mm) on_table_(y, x) = 0;
      if (outside > kWatchedMargin) watched_(y, x) = 0;
    }
  }
  afar_ |= ~watched_;
}

TablePoint TableGrid::GroundAt(cv::Point cell) const {
  return {{ground_(cell)[0]}, {ground_(cell)[1]}};
}

std::optional<cv::Point2f> TableGrid::Find(TablePoint ground) const {
  const auto pixel = calibration::Project(Camera(), ground);
  if (!pixel) return std::nullopt;
  return cv::Point2d((pixel->u + 0.5) / side_ - 0.5, (pixel->v + 0.5) / side_ - 0.5);
}

cv::Rect TableGrid::CellsAround(TablePoint ground, Millimetres radius) const {
  cv::Rect cells;
  for (const TableVector corner : {TableVector{radius, radius}, TableVector{radius, -radius},
                                   TableVector{-radius, radius}, TableVector{-radius, -radius}}) {
    if (const auto cell = Find(ground + corner))
      cells |= cv::Rect(cv::Point(*cell), cv::Size(1, 1));
  }
  return cells & All();
}

}  // namespace umpire::vision
