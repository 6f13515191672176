// Who holds the baton, and who commands what.
#pragma once

#include <optional>
#include <vector>

#include "rules/game/model/state.h"

namespace umpire {

// Who has the baton first, and whose side rolls for the neutrals.
[[nodiscard]] PlayerId FirstPlayer(const Game& game);

// Who the baton goes to next. None when nobody holds it.
[[nodiscard]] std::optional<PlayerId> NextPlayer(const MatchState& state);

// None for the player of a neutral that has not joined.
[[nodiscard]] std::optional<SideId> SideOf(const Game& game, const MatchState& state,
                                           PlayerId player);

[[nodiscard]] bool HasCommandPhase(const Game& game);

namespace play {

[[nodiscard]] std::vector<PlayerId> OpeningBatonOrder(const Game& game);

// As the side's players are listed.
[[nodiscard]] PlayerId FirstBatonPlayer(const Game& game, SideId side);

// Of a unit that belongs to a side.
[[nodiscard]] PlayerId OpeningCommander(const Game& game, UnitId unit);

[[nodiscard]] SideId FirstMover(const Game& game);

// Those of a side's players who have no subordinates, as they are listed.
[[nodiscard]] std::vector<PlayerId> BatonPlayers(const Game& game, SideId side);

[[nodiscard]] bool IsOrIsUnder(const Game& game, PlayerId player, PlayerId superior);

}  // namespace play

}  // namespace umpire
