// Which bases of a unit are on its outside, and which way they face.
#pragma once

#include <bitset>
#include <vector>

#include "rules/geometry/obstacle.h"

namespace umpire::geometry {

// Equal sectors all the way round, anticlockwise from east.
using Sectors = std::bitset<32>;

// For each piece, the directions in which a point at `distance` from it may be no nearer to
// another.
[[nodiscard]] std::vector<Sectors> ExposedSectors(const Obstacle& unit, double distance);

[[nodiscard]] inline Sectors Opposite(Sectors sectors) {
  return sectors << sectors.size() / 2 | sectors >> sectors.size() / 2;
}

// Whether any of them is met in turning anticlockwise from one direction to another.
[[nodiscard]] bool HoldsAny(Sectors sectors, Vec from, Vec to);

}  // namespace umpire::geometry
