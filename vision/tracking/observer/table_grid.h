// The picture in square cells, about 320 across, and the spot of table that each shows.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "calibration/camera.h"
#include "rules/table/table_model.h"

namespace umpire::vision {

class TableGrid {
 public:
  // With no camera yet, the whole picture counts as table.
  explicit TableGrid(cv::Size picture);
  TableGrid(const calibration::Camera& camera, const Table& table);

  [[nodiscard]] cv::Size Picture() const { return picture_; }
  [[nodiscard]] int Side() const { return side_; }  // Of a cell, in pixels.
  [[nodiscard]] cv::Rect All() const { return {{}, on_table_.size()}; }
  [[nodiscard]] cv::Rect PixelsOf(cv::Rect cells) const {
    return {cells.tl() * side_, cells.br() * side_};
  }

  // Masks. What is watched is the table and a hand's breadth round it. A limb comes from afar:
  // from beyond that, or from the picture's border.
  [[nodiscard]] const cv::Mat1b& OnTable() const { return on_table_; }
  [[nodiscard]] const cv::Mat1b& Watched() const { return watched_; }
  [[nodiscard]] const cv::Mat1b& Afar() const { return afar_; }

  [[nodiscard]] Millimetres CellSpan() const { return span_; }  // At the table's middle.
  [[nodiscard]] double CellsIn(Millimetres across, Millimetres along) const {
    return (across / span_) * (along / span_);
  }

  // The rest are for a grid with a camera. Places are on the ground, at the table's own level.
  [[nodiscard]] const calibration::Camera& Camera() const { return camera_.value(); }
  [[nodiscard]] bool HasCamera() const { return camera_.has_value(); }
  [[nodiscard]] TablePoint GroundAt(cv::Point cell) const;
  // In cells, with their centres at whole numbers. It may be outside the grid.
  [[nodiscard]] std::optional<cv::Point2f> Find(TablePoint ground) const;
  [[nodiscard]] cv::Rect CellsAround(TablePoint ground, Millimetres radius) const;

 private:
  cv::Size picture_;
  int side_;
  std::optional<calibration::Camera> camera_;
  Millimetres span_{7};
  cv::Mat2f ground_;
  cv::Mat1b on_table_, watched_, afar_;
};

}  // namespace umpire::vision
