// Changes to who plays: sides, players and neutrals. Each leaves a valid game valid.
#pragma once

#include <string>
#include <vector>

#include "rules/game/model/game.h"

namespace umpire::session {

// The two sides, then any neutrals.
[[nodiscard]] std::vector<Owner> OwnersOf(const Game& game);
[[nodiscard]] std::vector<std::string> OwnerNames(const Game& game);
[[nodiscard]] std::vector<PlayerId> PlayersOf(const Game& game, Owner owner);

// The player and the numbered units that are called after it follow, where their names are free.
void RenameOwner(Game& game, Owner owner, const std::string& name);

// Its seats and entry points on the old edge go with it. If the other side is there, the two swap.
void SetEdge(Game& game, SideId side, Edge edge);

// He gets a seat of his own on his side's edge, or for a neutral on a free one.
PlayerId AddPlayer(Game& game, Owner owner);
[[nodiscard]] TablePoint FreeSeat(const Game& game, Owner owner);
// Not the only player of a side.
void RemovePlayer(Game& game, PlayerId player);

// Those of his side that he may report to, without the chain of command making a loop.
[[nodiscard]] std::vector<PlayerId> PossibleSuperiors(const Game& game, PlayerId player);
void SetSuperior(Game& game, PlayerId player, std::optional<PlayerId> superior);

// The players of either side who have no subordinates.
[[nodiscard]] std::vector<PlayerId> BatonPlayers(const Game& game);

// A new one has a sector on a flank, and one unit. One that goes takes its units and player along.
void SetNeutralCount(Game& game, std::size_t count);
// A new entry point on its flank.
void AddRoadFor(Game& game, NeutralId neutral);
// With no road, it gets a sector on its flank again.
void SetRoad(Game& game, NeutralId neutral, std::optional<EntryId> road);

}  // namespace umpire::session
