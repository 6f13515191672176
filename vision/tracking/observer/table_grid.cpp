#include "vision/tracking/observer/table_grid.h"

#include <algorithm>
#include <cmath>

namespace umpire::vision {
namespace {

constexpr Millimetres kWatchedMargin{70};
constexpr Millimetres kGridMargin{90};
constexpr Millimetres kFinestCell{6};
constexpr double kMostCells = 48000;

}  // namespace

TableGrid::TableGrid(const Table& table) {
  TablePoint least;
  TablePoint most{table.width, table.depth};
  for (const Outline& parking : table.parking) {
    for (const TablePoint point : parking) {
      least = {std::min(least.x, point.x), std::min(least.y, point.y)};
      most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
  }
  const TableVector extent = most - least + TableVector{kGridMargin, kGridMargin} * 2;
  span_ = std::max(kFinestCell, {std::sqrt(extent.x.value * extent.y.value / kMostCells)});
  north_west_ = {least.x - kGridMargin, most.y + kGridMargin};
  on_table_ = cv::Mat1b(cvCeil(extent.y / span_) + 1, cvCeil(extent.x / span_) + 1, uchar{0});
  watched_ = on_table_.clone();
  const auto between = [&](TablePoint south_west, TablePoint north_east) {
    const cv::Point first = CellAt({south_west.x, north_east.y});
    const cv::Point last = CellAt({north_east.x, south_west.y});
    return cv::Rect(first, last + cv::Point(1, 1)) & All();
  };
  on_table_(between({}, {table.width, table.depth})) = 255;
  const TableVector margin{kWatchedMargin, kWatchedMargin};
  watched_(between(least - margin, most + margin)) = 255;
}

cv::Rect TableGrid::CellsAround(TablePoint ground, Millimetres radius) const {
  const cv::Point first = CellAt(ground + TableVector{-radius, radius});
  const cv::Point last = CellAt(ground + TableVector{radius, -radius});
  return cv::Rect(first, last + cv::Point(1, 1)) & All();
}

}  // namespace umpire::vision
