// Straight limits: the table's edges, and the zone in front of an entry point.
#pragma once
#include "rules/table/shapes.h"

namespace umpire {

// How far a unit passes a limit, with no tolerance: negative is room to spare.
struct Excess {
  Millimetres by;
  Millimetres limit;
  Span span;  // From the unit's furthest point, square to the limit.
};

struct ZoneFit {
  Excess width, depth;  // D1; and D2, or D3 when unopposed.
  Excess off_table;
  Outline zone;  // Cut short by the table.
};

namespace geometry {

struct Zone {
  Vec entry;
  Vec inward;        // From its edge, of length 1.
  double reach = 0;  // To either side.
  double depth = 0;
  Box ground;  // Cut short by the table.
};

[[nodiscard]] Vec InwardFrom(Edge edge);
[[nodiscard]] Zone ZoneAt(const Table& table, TablePoint entry, ZoneSize size);

// How far the shapes reach past the line that is `limit` from `origin`, square to `direction`.
[[nodiscard]] Excess ExcessPast(const std::vector<Shape>& shapes, Vec origin, Vec direction,
                                double limit);

// How far they reach past the table's edge, at the worst.
[[nodiscard]] Excess Overhang(const std::vector<Shape>& shapes, const Table& table);

[[nodiscard]] ZoneFit FitInZone(const Table& table, const std::vector<Shape>& shapes,
                                const Zone& zone);

}  // namespace geometry
}  // namespace umpire
