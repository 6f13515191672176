// Unions and differences of ground. This is the only door to GEOS.
#pragma once

#include "rules/geometry/obstacle.h"
#include "rules/geometry/region.h"

namespace umpire::geometry {

// All ground inside any of the rings. A ring may cross itself.
[[nodiscard]] Region Union(const std::vector<Chain>& rings);

[[nodiscard]] Region Difference(const Region& whole, const Region& cut);
[[nodiscard]] Region Intersection(const Region& a, const Region& b);

// The stretches of an open line that are outside `cut`.
[[nodiscard]] std::vector<Chain> Difference(const Chain& line, const Region& cut);

// The region less its specks and pinholes, and less corners that matter under `precision`.
[[nodiscard]] Region Tidied(const Region& region, double precision);

[[nodiscard]] Obstacle ObstacleOf(const Region& region);

}  // namespace umpire::geometry
