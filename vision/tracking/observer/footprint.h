// The ground that a piece hides from the camera. Something that stands above the table hides ground
// further from the camera than the spot it stands on, and every point here is such hidden ground.
#pragma once

#include "calibration/camera.h"
#include "vision/tracking/observation.h"
#include "vision/tracking/observer/table_grid.h"
#include "vision/tracking/piece_spec.h"

namespace umpire::vision {

class Footprint {
 public:
  // `spec` must outlive this.
  Footprint(const PieceSpec& spec, const Place& place, const calibration::Camera& camera);

  [[nodiscard]] const PieceSpec& Spec() const { return *spec_; }

  // A circle that holds all of it.
  [[nodiscard]] TablePoint Centre() const { return centre_; }
  [[nodiscard]] Millimetres Radius() const { return radius_; }
  [[nodiscard]] cv::Rect Cells(const TableGrid& grid, Millimetres margin = {}) const {
    return grid.CellsAround(centre_, radius_ + margin);
  }

  // These are negative inside.
  [[nodiscard]] Millimetres OutsideBase(TablePoint ground) const;
  [[nodiscard]] Millimetres OutsideTabs(TablePoint ground) const;

  // Whether `ground` is no further than `margin` outside the base, its tabs, and figures of a usual
  // height as they lean.
  [[nodiscard]] bool Covers(TablePoint ground, Millimetres margin) const;

  // Which of `cells` it covers.
  [[nodiscard]] cv::Mat1b Mask(const TableGrid& grid, cv::Rect cells, Millimetres margin) const;

 private:
  [[nodiscard]] Millimetres Outside(TablePoint ground) const;
  [[nodiscard]] LocalPoint OnPiece(TablePoint ground, Millimetres above) const;
  [[nodiscard]] Millimetres OutsideShape(LocalPoint point) const;

  const PieceSpec* spec_;
  TablePoint at_, eye_;
  double sin_, cos_;
  Millimetres height_, eye_height_;
  TablePoint centre_;
  Millimetres radius_;
};

}  // namespace umpire::vision
