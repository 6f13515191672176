// The ground that a piece hides from the camera. Something that stands above the table hides ground
// further from the camera than the spot it stands on, and every point here is such hidden ground.
#pragma once

#include <vector>

#include "rules/table/table_model.h"
#include "vision/tracking/observer/table_grid.h"

namespace umpire::vision {

// What is fixed about something that is followed. A token is a flat base that is all marker.
struct PieceKind {
  Base base;                   // With its marker_size set.
  std::optional<BaseRef> ref;  // None for a token or a card.
};

// Every base that has a marker, in the order of the game file, and then the cards and tokens.
[[nodiscard]] std::vector<PieceKind> PieceKindsOf(const TableModel& model);

class Footprint {
 public:
  // `height` is the marker's, above the table. `kind` must outlive this.
  Footprint(const PieceKind& kind, Pose pose, Millimetres height,
            const calibration::Camera& camera);

  [[nodiscard]] const PieceKind& Kind() const { return *kind_; }

  // A circle that holds all of it.
  [[nodiscard]] TablePoint Centre() const { return centre_; }
  [[nodiscard]] Millimetres Radius() const { return radius_; }
  [[nodiscard]] cv::Rect Cells(const TableGrid& grid, Millimetres margin = {}) const {
    return grid.CellsAround(centre_, radius_ + margin);
  }

  // These are negative inside. The last takes in the tabs, and the figures as they lean.
  [[nodiscard]] Millimetres OutsideBase(TablePoint ground) const;
  [[nodiscard]] Millimetres OutsideTabs(TablePoint ground) const;
  [[nodiscard]] Millimetres Outside(TablePoint ground) const;

  // Whether `ground` is no further than `margin` outside.
  [[nodiscard]] bool Covers(TablePoint ground, Millimetres margin) const;

  // Which of `cells` it covers.
  [[nodiscard]] cv::Mat1b Mask(const TableGrid& grid, cv::Rect cells, Millimetres margin) const;

 private:
  [[nodiscard]] LocalPoint OnPiece(TablePoint ground, Millimetres above) const;
  [[nodiscard]] Millimetres OutsideShape(LocalPoint point) const;

  const PieceKind* kind_;
  TablePoint at_, eye_;
  double sin_, cos_;
  Millimetres height_, eye_height_;
  TablePoint centre_;
  Millimetres radius_;
};

}  // namespace umpire::vision
