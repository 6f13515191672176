// From a placement as it was given to where each base stands.
#pragma once

#include <string_view>

#include "rules/game/model/action.h"
#include "rules/game/model/state.h"

namespace umpire {

// Where the placement puts each base that the unit still has. Throws InputError if it lists the
// wrong number of bases, or a number that is not finite.
[[nodiscard]] UnitPoses ResolvePlacement(const Game& game, const MatchState& state, UnitId unit,
                                         const Placement& placement);

// These throw InputError for a number that is not finite, or is far beyond any table.
void RequireSane(TablePoint point);
void RequireSane(Millimetres length, std::string_view what);

}  // namespace umpire
