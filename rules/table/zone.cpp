#include "rules/table/zone.h"

#include <array>

namespace umpire::geometry {

Vec InwardFrom(Edge edge) {
  constexpr std::array<Vec, 4> kInEdgeOrder{{{0, 1}, {-1, 0}, {0, -1}, {1, 0}}};
  return kInEdgeOrder.at(static_cast<std::size_t>(edge));
}

Zone ZoneAt(const Game& game, TablePoint entry, bool unopposed) {
  const Box table = BoundsOf(game.table);
  Zone zone{.entry = ToVec(OntoNearestEdge(game.table, entry)),
            .inward = InwardFrom(NearestEdge(game.table, entry)),
            .reach = game.rules.deployment_reach.value};
  zone.depth =
      unopposed ? std::abs(Dot(table.high, zone.inward)) / 2 : CriticalDistance(game).value;
  const Vec aside = LeftOf(zone.inward) * zone.reach;
  for (const Vec corner : {zone.entry - aside, zone.entry + aside + zone.inward * zone.depth}) {
    zone.ground.Add(
        Vec{std::clamp(corner.x, 0.0, table.high.x), std::clamp(corner.y, 0.0, table.high.y)});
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

}  // namespace umpire::geometry
