#include "rules/table/zone.h"

#include <array>

namespace umpire::geometry {

Vec InwardFrom(Edge edge) {
  constexpr std::array<Vec, 4> kInEdgeOrder{{{0, 1}, {-1, 0}, {0, -1}, {1, 0}}};
  return kInEdgeOrder.at(static_cast<std::size_t>(edge));
}

Zone ZoneAt(const Table& table, TablePoint entry, ZoneSize size) {
  const Box bounds = BoundsOf(table);
  Zone zone{.entry = ToVec(OntoNearestEdge(table, entry)),
            .inward = InwardFrom(NearestEdge(table, entry)),
            .reach = size.reach.value};
  zone.depth = size.depth ? size.depth->value : std::abs(Dot(bounds.high, zone.inward)) / 2;
  const Vec aside = LeftOf(zone.inward) * zone.reach;
  for (const Vec corner : {zone.entry - aside, zone.entry + aside + zone.inward * zone.depth}) {
    zone.ground.Add(
        Vec{std::clamp(corner.x, 0.0, bounds.high.x), std::clamp(corner.y, 0.0, bounds.high.y)});
  }
  return zone;
}

Excess ExcessPast(const std::vector<Shape>& shapes, Vec origin, Vec direction, double limit) {
  Excess excess{.by = {-kInfinity}, .limit = {limit}};
  for (const Shape& shape : shapes) {
    const Vec furthest = Support(shape, direction);
    const double by = Dot(furthest - origin, direction) - limit;
    if (by <= excess.by.value) continue;
    excess.by = {by};
    excess.span = {ToPoint(furthest), ToPoint(furthest - direction * by)};
  }
  return excess;
}

Excess Overhang(const std::vector<Shape>& shapes, const Table& table) {
  Excess worst{.by = {-kInfinity}};
  for (const Edge edge : {Edge::kSouth, Edge::kEast, Edge::kNorth, Edge::kWest}) {
    const Vec corner = edge == Edge::kSouth || edge == Edge::kWest ? Vec{} : BoundsOf(table).high;
    const Excess excess = ExcessPast(shapes, corner, -InwardFrom(edge), 0);
    if (excess.by > worst.by) worst = excess;
  }
  return worst;
}

ZoneFit FitInZone(const Table& table, const std::vector<Shape>& shapes, const Zone& zone) {
  const Vec along = LeftOf(zone.inward);
  const Excess left = ExcessPast(shapes, zone.entry, along, zone.reach);
  const Excess right = ExcessPast(shapes, zone.entry, -along, zone.reach);
  return {.width = left.by > right.by ? left : right,
          .depth = ExcessPast(shapes, zone.entry, zone.inward, zone.depth),
          .off_table = Overhang(shapes, table),
          .zone = ToPoints(zone.ground.Corners())};
}

}  // namespace umpire::geometry
