// Who holds the baton, and who commands what, as the game begins.
#pragma once

#include "rules/game/model/game.h"

namespace umpire::play {

[[nodiscard]] std::vector<PlayerId> OpeningBatonOrder(const Game& game);

// As the side's players are listed.
[[nodiscard]] PlayerId FirstBatonPlayer(const Game& game, SideId side);

// Of a unit that belongs to a side.
[[nodiscard]] PlayerId OpeningCommander(const Game& game, UnitId unit);

[[nodiscard]] SideId FirstMover(const Game& game);

}  // namespace umpire::play
