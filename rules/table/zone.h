// Straight limits: the table's edges, and the zone in front of an entry point.
#pragma once

#include "rules/geometry/obstacle.h"
#include "rules/table/measure.h"

namespace umpire::geometry {

struct Zone {
  Vec entry;
  Vec inward;        // From its edge, of length 1.
  double reach = 0;  // To either side.
  double depth = 0;
  Box ground;  // Cut short by the table.
};

[[nodiscard]] Vec InwardFrom(Edge edge);
[[nodiscard]] Zone ZoneAt(const Game& game, TablePoint entry, bool unopposed);

// How far the shapes reach past the line that is `limit` from `origin`, square to `direction`.
[[nodiscard]] Excess ExcessPast(const std::vector<Shape>& shapes, Vec origin, Vec direction,
                                double limit);

// How far they reach past the table's edge, at the worst.
[[nodiscard]] Excess Overhang(const std::vector<Shape>& shapes, const Table& table);

}  // namespace umpire::geometry
