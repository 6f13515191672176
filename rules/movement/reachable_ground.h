// All the places to which a unit may lawfully move.
#pragma once

#include "rules/geometry/region.h"
#include "rules/movement/move_context.h"

namespace umpire::movement {

// For the first base's centre, from `from`, with the unit's facing and arrangement kept.
[[nodiscard]] Region ReachableGround(const MoveContext& context, const UnitPoses& from);

}  // namespace umpire::movement
