// The ground that a unit may reach, or that lies within a distance of it, for drawing.
#pragma once

#include "rules/game/model/state.h"
#include "rules/geometry/region.h"

namespace umpire {

// Where the first base's centre may be put, from MoveOrigin with its facing and arrangement kept,
// under rules M1 to M6 for the present segment (the uncontested one, outside a movement segment).
// It does not ask whose Turn it is. Empty for a unit that is off the table.
[[nodiscard]] Region ReachableGround(const Game& game, const MatchState& state, UnitId unit);

// All ground within `distance` of the unit's bases, such as its Critical Distance limit.
[[nodiscard]] Region GroundWithin(const Game& game, const MatchState& state, UnitId unit,
                                  Millimetres distance);

}  // namespace umpire
