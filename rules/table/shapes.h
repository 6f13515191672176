// The exact shapes of what stands on the table.
#pragma once

#include <vector>

#include "rules/geometry/obstacle.h"
#include "rules/table/base.h"
#include "rules/table/table.h"
#include "rules/table/terrain.h"

namespace umpire::geometry {

[[nodiscard]] Shape ShapeOf(const Base& base, Pose pose);

// `bases` are all of the unit's, and `poses` says which of them stand where.
[[nodiscard]] std::vector<Shape> ShapesOf(const std::vector<Base>& bases, const UnitPoses& poses);

[[nodiscard]] Obstacle ObstacleOf(const Feature& feature);

[[nodiscard]] inline Box BoundsOf(const Table& table) {
  return {{0, 0}, {table.width.value, table.depth.value}};
}

}  // namespace umpire::geometry
