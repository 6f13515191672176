// Changes to the approach march. After each, every start hex in use has one advanced guard, and
// that has a destination which it can reach.
#pragma once

#include <optional>
#include <vector>

#include "rules/game/model/game.h"

namespace umpire::session {

// Shares each side's units among its start hexes, on the standard board unless the game has its
// own. Throws InputError if a side has no way onto the table, or no units.
void StartMarch(Game& game);
void StopMarch(Game& game);

// Fits the standard board afresh, after a change to the sides or the entry points.
void RefitMarch(Game& game);

[[nodiscard]] std::vector<HexId> StartHexes(const Game& game, SideId side);
[[nodiscard]] std::vector<EntryId> Destinations(const Game& game, const Counter& counter);

// A counter is a dummy for as long as it holds no units. The side must have a start hex.
CounterId AddCounter(Game& game, SideId side);
void RemoveCounter(Game& game, CounterId counter);
void PutInCounter(Game& game, UnitId unit, std::optional<CounterId> counter);
void SetStart(Game& game, CounterId counter, HexId start);
void MakeGuard(Game& game, CounterId counter);

}  // namespace umpire::session
