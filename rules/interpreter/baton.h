// Whose seat the baton is at, and whether it has been forgotten.
#pragma once

#include <optional>

#include "rules/game/model/state.h"
#include "rules/rulings/ruling.h"

namespace umpire {

// The player with the nearest seat, if it is within a hand's breadth or two. A side's only player
// needs no seat: he then has the whole of his side's edge.
[[nodiscard]] std::optional<PlayerId> PlayerAtSeat(const Game& game, TablePoint baton);

// Whether the ruling faults a unit of the next player for moving without the baton. `state` may be
// from just before the move or just after.
[[nodiscard]] bool LacksOnlyAPass(const MatchState& state, const Ruling& ruling);

}  // namespace umpire
