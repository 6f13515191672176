#include "vision/tracking/observer/footprint.h"

#include <algorithm>

namespace umpire::vision {
namespace {

constexpr Millimetres kFigureHeight{34};

Millimetres OutsideBox(LocalPoint point, Millimetres across, Millimetres along) {
  const Millimetres x = Abs(point.right) - across / 2;
  const Millimetres y = Abs(point.forward) - along / 2;
  return x > 0_mm && y > 0_mm ? Length({x, y}) : std::max(x, y);
}

// The black square and its white margin.
Millimetres TabSide(Millimetres marker_size) { return marker_size * 4 / 3; }

}  // namespace

std::vector<PieceKind> PieceKindsOf(const TableModel& model) {
  std::vector<PieceKind> kinds;
  for (const UnitId unit : model.units.Ids()) {
    for (std::size_t i = 0; i < model.units[unit].bases.size(); ++i) {
      Base base = model.units[unit].bases[i];
      base.marker_size = base.marker_size.value_or(model.marker_size);
      if (!base.markers.empty()) kinds.push_back({std::move(base), BaseRef{unit, i}});
    }
  }
  const auto add_token = [&](MarkerId marker) {
    const Millimetres side = TabSide(model.token_size);
    kinds.push_back({.base = {.frontage = side,
                              .depth = side,
                              .markers = {{.id = marker}},
                              .marker_size = model.token_size,
                              .height = 0.3_mm}});
  };
  for (const TableEntry& entry : model.entry_points) {
    if (entry.marker) add_token(*entry.marker);
  }
  for (const Token& token : model.tokens) add_token(token.marker);
  return kinds;
}

Footprint::Footprint(const PieceKind& kind, Pose pose, Millimetres height,
                     const calibration::Camera& camera)
    : kind_(&kind),
      at_(pose.at),
      eye_(camera.eye),
      sin_(std::sin(ToRadians(pose.facing))),
      cos_(std::cos(ToRadians(pose.facing))),
      height_(height),
      eye_height_(std::max(camera.height, height + 4 * kFigureHeight)),
      centre_(eye_ + (at_ - eye_) * (eye_height_ / (eye_height_ - height))),
      radius_(Length({kind.base.frontage, kind.base.depth}) / 2) {
  if (kind.ref) radius_ += Distance(at_, eye_) * (kFigureHeight / (eye_height_ - height));
  for (const BaseMarker& marker : kind.base.markers) {
    radius_ =
        std::max(radius_, Length({marker.at.right, marker.at.forward}) + *kind.base.marker_size);
  }
}

// The point, `above` the piece's marker, that hides `ground`.
LocalPoint Footprint::OnPiece(TablePoint ground, Millimetres above) const {
  const TableVector step = eye_ + (ground - eye_) * (1 - (height_ + above) / eye_height_) - at_;
  return {step.x * cos_ - step.y * sin_, step.x * sin_ + step.y * cos_};
}

Millimetres Footprint::OutsideShape(LocalPoint point) const {
  const Base& base = kind_->base;
  if (base.shape == BaseShape::kRectangle) return OutsideBox(point, base.frontage, base.depth);
  const double reach = 2 * std::hypot(point.right / base.frontage, point.forward / base.depth);
  return (reach - 1) * std::min(base.frontage, base.depth) / 2;
}

Millimetres Footprint::OutsideBase(TablePoint ground) const {
  return OutsideShape(OnPiece(ground, 0_mm));
}

Millimetres Footprint::OutsideTabs(TablePoint ground) const {
  const LocalPoint point = OnPiece(ground, 0_mm);
  const Millimetres side = TabSide(*kind_->base.marker_size);
  Millimetres least{1e9};
  for (const BaseMarker& marker : kind_->base.markers) {
    const LocalPoint from_tab{point.right - marker.at.right, point.forward - marker.at.forward};
    least = std::min(least, OutsideBox(from_tab, side, side));
  }
  return least;
}

Millimetres Footprint::Outside(TablePoint ground) const {
  const Millimetres flat = std::min(OutsideBase(ground), OutsideTabs(ground));
  if (!kind_->ref) return flat;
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
      if (Covers(grid.GroundAt({x, y}), margin)) mask(y - cells.y, x - cells.x) = 255;
    }
  }
  return mask;
}

}  // namespace umpire::vision
