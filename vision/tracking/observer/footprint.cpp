#include "vision/tracking/observer/footprint.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace umpire::vision {
namespace {

// What a taller model hides beyond this counts as part of the ring round it: see AppearanceModel.
constexpr Millimetres kFigureHeight{34};

Millimetres OutsideBox(LocalPoint point, Millimetres across, Millimetres along) {
  const Millimetres x = Abs(point.right) - across / 2;
  const Millimetres y = Abs(point.forward) - along / 2;
  return x > 0_mm && y > 0_mm ? Length({x, y}) : std::max(x, y);
}

}  // namespace

Footprint::Footprint(const PieceSpec& spec, const Place& place, const calibration::Camera& camera)
    : spec_(&spec),
      at_(place.pose.at),
      eye_(camera.eye),
      sin_(std::sin(ToRadians(place.pose.facing))),
      cos_(std::cos(ToRadians(place.pose.facing))),
      height_(place.height),
      eye_height_(std::max(camera.height, place.height + 4 * kFigureHeight)),
      centre_(eye_ + (at_ - eye_) * (eye_height_ / (eye_height_ - place.height))),
      radius_(Length({spec.base.frontage, spec.base.depth}) / 2) {
  if (spec.ref) radius_ += Distance(at_, eye_) * (kFigureHeight / (eye_height_ - place.height));
  for (const BaseMarker& marker : spec.base.markers) {
    radius_ =
        std::max(radius_, Length({marker.at.right, marker.at.forward}) + *spec.base.marker_size);
  }
}

// The point, `above` the piece's marker, that hides `ground`.
LocalPoint Footprint::OnPiece(TablePoint ground, Millimetres above) const {
  const TableVector step = eye_ + (ground - eye_) * (1 - (height_ + above) / eye_height_) - at_;
  return {step.x * cos_ - step.y * sin_, step.x * sin_ + step.y * cos_};
}

Millimetres Footprint::OutsideShape(LocalPoint point) const {
  const Base& base = spec_->base;
  if (base.shape == BaseShape::kRectangle) return OutsideBox(point, base.frontage, base.depth);
  const double reach = 2 * std::hypot(point.right / base.frontage, point.forward / base.depth);
  return (reach - 1) * std::min(base.frontage, base.depth) / 2;
}

Millimetres Footprint::OutsideBase(TablePoint ground) const {
  return OutsideShape(OnPiece(ground, 0_mm));
}

Millimetres Footprint::OutsideTabs(TablePoint ground) const {
  const LocalPoint point = OnPiece(ground, 0_mm);
  const Millimetres side = TabSide(*spec_->base.marker_size);
  std::optional<Millimetres> least;
  for (const BaseMarker& marker : spec_->base.markers) {
    const LocalPoint from_tab{point.right - marker.at.right, point.forward - marker.at.forward};
    const Millimetres outside = OutsideBox(from_tab, side, side);
    least = std::min(least.value_or(outside), outside);
  }
  assert(least);
  return *least;
}

Millimetres Footprint::Outside(TablePoint ground) const {
  const Millimetres flat = std::min(OutsideBase(ground), OutsideTabs(ground));
  if (!spec_->ref) return flat;
  return std::min({flat, OutsideShape(OnPiece(ground, kFigureHeight / 2)),
                   OutsideShape(OnPiece(ground, kFigureHeight))});
}

bool Footprint::Covers(TablePoint ground, Millimetres margin) const {
  return Distance(ground, centre_) <= radius_ + margin && Outside(ground) <= margin;
}

cv::Mat1b Footprint::Mask(const TableGrid& grid, cv::Rect cells, Millimetres margin) const {
  cv::Mat1b mask(cells.size(), 0);
  const cv::Rect own = Cells(grid, margin) & cells;
  for (int y = own.y; y < own.br().y; ++y) {
    for (int x = own.x; x < own.br().x; ++x) {
      if (Covers(grid.GroundAt(cv::Point(x, y)), margin)) mask(y - cells.y, x - cells.x) = 255;
    }
  }
  return mask;
}

}  // namespace umpire::vision
