// The table and a margin round it, seen from straight above in square cells of about 7 mm. Every
// frame is resampled onto this grid, so what is learned of a cell outlasts any move of the camera.
#pragma once

#include <opencv2/core/mat.hpp>

#include "rules/table/table.h"

namespace umpire::vision {

// Rows run from north to south. A cell holds what is seen in line with that spot of the table's own
// level, so a tall thing fills cells further from the camera than its foot.
class TableGrid {
 public:
  explicit TableGrid(const Table& table);

  [[nodiscard]] cv::Rect All() const { return {{}, on_table_.size()}; }
  [[nodiscard]] Millimetres CellSpan() const { return span_; }
  [[nodiscard]] double CellsIn(Millimetres across, Millimetres along) const {
    return (across / span_) * (along / span_);
  }
  [[nodiscard]] double FingerCells() const { return CellsIn(15_mm, 25_mm); }

  [[nodiscard]] const cv::Mat1b& OnTable() const { return on_table_; }
  // The table and its parking, and a hand's breadth round them. An arm comes from beyond this.
  [[nodiscard]] const cv::Mat1b& Watched() const { return watched_; }

  // Cells have their centres at whole numbers.
  [[nodiscard]] TablePoint GroundAt(cv::Point2d cell) const {
    return north_west_ + TableVector{span_ * cell.x, span_ * -cell.y};
  }
  [[nodiscard]] cv::Point2d CellAt(TablePoint ground) const {
    return {(ground.x - north_west_.x) / span_, (north_west_.y - ground.y) / span_};
  }
  // Only those that are in the grid.
  [[nodiscard]] cv::Rect CellsAround(TablePoint ground, Millimetres radius) const;

 private:
  TablePoint north_west_;
  Millimetres span_;
  cv::Mat1b on_table_, watched_;
};

}  // namespace umpire::vision
