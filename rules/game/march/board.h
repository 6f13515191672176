// The board of the approach march: the standard one, how to draw any, and what may be shown on it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/game/model/state.h"

namespace umpire {

// The standard board's hexes and routes, fitted to the game's sides and entry points, with
// `standard` set and no counters. The start hexes are B1 to B3 for the first side and R1 to R3 for
// the second. An entry point with no place yet is taken to be on its side's edge, or on a flank
// if it has no side. Throws InputError, saying what to add, if the game has no entry point.
[[nodiscard]] MarchBoard StandardBoard(const Game& game);

struct BoardLayout {
  IdVector<Hex, HexPlace> hexes;  // No two alike. Places that the game gives are kept.
  // A free place beside the last hex of a route to it. None for one that no route reaches.
  IdVector<EntryPoint, std::optional<HexPlace>> entries;
};

// Hexes that follow each other on a route are neighbours wherever there is room.
[[nodiscard]] BoardLayout LayOutBoard(const Game& game);

// What both sides may know of a counter (A9).
struct CounterFace {
  std::string label;     // "Blue 2". Its name in the game file might give a dummy away.
  std::string contents;  // "2 infantry, 1 cavalry" or "dummy". Empty until it is declared.
  std::optional<EntryId> destination;  // Of an advanced guard, which declares it.
};

[[nodiscard]] CounterFace PublicFace(const Game& game, const MatchState& state, CounterId counter);

// The counters that roll a die in the next march turn, in the order in which they move.
[[nodiscard]] std::vector<CounterId> CountersToMarch(const Game& game, const MatchState& state);

// The entry points that a counter may now be steered to, its present one included.
[[nodiscard]] std::vector<EntryId> SteeringChoices(const Game& game, const MatchState& state,
                                                   CounterId counter);

}  // namespace umpire
