// The board on which a march is played unless the game draws its own.
#pragma once

#include "rules/game/model/game.h"

namespace umpire {

// The standard board's hexes and routes, fitted to the game's sides and entry points, with
// `standard` set and no counters. The start hexes are B1 to B3 for the first side and R1 to R3 for
// the second. An entry point with no place yet is taken to be on its side's edge, or on a flank
// if it has no side. Throws InputError, saying what to add, if the game has no entry point.
[[nodiscard]] MarchBoard StandardBoard(const Game& game);

}  // namespace umpire
