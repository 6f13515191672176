// The shortest way for a point among convex things that it must keep clear of.
#pragma once

#include <optional>
#include <vector>

#include "rules/geometry/shape.h"

namespace umpire::geometry {

struct Clearance {
  Shape shape;
  double distance = 0;  // More than 0.
};

[[nodiscard]] double GapToLeg(const Shape& shape, Vec from, Vec to);

// Its bends, all inside `within`; none for a straight line. It is longer than the true curve by
// about 0.2 mm. Both ends must be clear. Gives nullopt if no way is as short as `range`.
[[nodiscard]] std::optional<Chain> ShortestPath(Vec from, Vec to, const std::vector<Clearance>& all,
                                                const Box& within, double range);

}  // namespace umpire::geometry
