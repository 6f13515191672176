#include "rules/table/measure.h"

#include "rules/geometry/obstacle.h"
#include "rules/table/zone.h"
#include "rules/vocabulary/overloaded.h"

namespace umpire {
namespace {

using geometry::Nearest;
using geometry::Obstacle;
using geometry::Shape;
using geometry::Vec;

Obstacle Measured(const Game& game, const Measurable& thing) {
  return std::visit(
      Overloaded{[&](const UnitAt& unit) {
                   return ObstacleOf(geometry::ShapesOf(game.units[unit.unit], unit.poses));
                 },
                 [](TablePoint point) {
                   return ObstacleOf(std::vector{geometry::DiscShape(geometry::ToVec(point), 0)});
                 },
                 [&](FeatureId feature) { return geometry::ObstacleOf(game.terrain[feature]); }},
      thing);
}

}  // namespace

Outline OutlineOf(const Base& base, Pose pose) {
  const Shape shape = geometry::ShapeOf(base, pose);
  const Vec half{base.frontage.value / 2, base.depth.value / 2};
  geometry::Chain corners = geometry::Box{-half, half}.Corners();
  if (base.shape != BaseShape::kRectangle) {
    const int count = 4 * static_cast<int>(std::ceil(2.5 * std::sqrt(shape.reach + 1)));
    corners.clear();
    for (int i = 0; i < count; ++i) {
      const Vec heading = geometry::Heading(2 * geometry::kPi * i / count);
      corners.push_back({heading.x * half.x, heading.y * half.y});
    }
  }
  for (Vec& corner : corners) {
    corner = shape.centre + shape.axis * corner.x + LeftOf(shape.axis) * corner.y;
  }
  return ToPoints(corners);
}

Gap GapBetween(const Game& game, const Measurable& a, const Measurable& b) {
  const Obstacle first = Measured(game, a);
  const Obstacle second = Measured(game, b);
  // Each way round finds the other wholly inside an area.
  const Nearest back = first.NearestTo(second.Pieces());
  const Nearest nearest = back.distance < 0 ? back : second.NearestTo(first.Pieces());
  return {{std::max(0.0, nearest.distance)}, {ToPoint(nearest.from), ToPoint(nearest.to)}};
}

ZoneFit FitInZone(const Game& game, const UnitAt& unit, TablePoint entry, bool unopposed) {
  const std::vector<Shape> shapes = geometry::ShapesOf(game.units[unit.unit], unit.poses);
  const geometry::Zone zone = geometry::ZoneAt(game, entry, unopposed);
  const Vec along = LeftOf(zone.inward);
  const Excess left = ExcessPast(shapes, zone.entry, along, zone.reach);
  const Excess right = ExcessPast(shapes, zone.entry, -along, zone.reach);
  return {.width = left.by > right.by ? left : right,
          .depth = ExcessPast(shapes, zone.entry, zone.inward, zone.depth),
          .off_table = Overhang(shapes, game.table),
          .zone = ToPoints(zone.ground.Corners())};
}

Outline ZoneOutline(const Game& game, TablePoint entry, bool unopposed) {
  return ToPoints(geometry::ZoneAt(game, entry, unopposed).ground.Corners());
}

}  // namespace umpire
