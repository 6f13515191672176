// Exact distances between things on the table, seen from above.
#pragma once

#include <variant>
#include <vector>

#include "rules/game/model/state.h"
#include "rules/rulings/ruling.h"

namespace umpire {

// For drawing. A curved base gets enough corners to be within 0.05 mm of its true outline.
[[nodiscard]] Outline OutlineOf(const Base& base, Pose pose);

// Some or all bases of one unit. There is at least one.
struct UnitAt {
  UnitId unit;
  UnitPoses poses;
};

// A feature with an outline counts with its inside.
using Measurable = std::variant<UnitAt, TablePoint, FeatureId>;

struct Gap {
  Millimetres length;  // 0 when they overlap, and then both ends are one point that they share.
  Span span;           // From the first thing to the second.
};

[[nodiscard]] Gap GapBetween(const Game& game, const Measurable& a, const Measurable& b);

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

// `entry` is an entry point's place, on an edge.
[[nodiscard]] ZoneFit FitInZone(const Game& game, const UnitAt& unit, TablePoint entry,
                                bool unopposed);

[[nodiscard]] Outline ZoneOutline(const Game& game, TablePoint entry, bool unopposed);

}  // namespace umpire
