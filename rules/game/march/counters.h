// Where counters stand on the roads, and which way they go.
#pragma once

#include <span>

#include "rules/game/model/state.h"

namespace umpire {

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

namespace march {

constexpr std::string_view kMarchDueText =
    "Counters are still on the road: march them once this round.";

[[nodiscard]] IdVector<Counter, CounterState> OpeningCounters(const Game& game);

// In a box, or on a hex and not engaged.
[[nodiscard]] bool IsMarching(const CounterState& counter);
[[nodiscard]] bool AnyOnTheRoad(const MatchState& state);

// The counter that the game file puts the unit in.
[[nodiscard]] std::optional<CounterId> CounterOf(const Game& game, UnitId unit);

// The hexes that it follows. Empty if it has no route.
[[nodiscard]] std::span<const HexId> RoadOf(const Game& game, const CounterState& counter);

// The route that steering for that entry point would put it on, whether or not it is a guard.
[[nodiscard]] std::optional<RouteId> RouteFor(const Game& game, const MatchState& state,
                                              CounterId counter, EntryId to);

// Whether A3 holds it to its present destination.
[[nodiscard]] bool MustContinue(const Game& game, const MatchState& state, CounterId counter);

// In the order in which they move, whether or not they can.
[[nodiscard]] std::vector<CounterId> MarchingOrder(const Game& game);

[[nodiscard]] std::optional<CounterId> CounterOn(const MatchState& state, HexId hex);

// Takes the counter off the road at its entry point, and sees whether that makes contact.
void Arrive(const Game& game, MatchState& state, CounterId counter);

// For a unit that has arrived on the umpire's word. A counter that this empties has arrived too.
void TakeFromCounter(const Game& game, MatchState& state, UnitId unit, EntryId entry);

// Whether hexes join the two entry points, and the counter is free to walk them.
[[nodiscard]] bool CanDivert(const Game& game, const MatchState& state, CounterId counter,
                             EntryId from, EntryId to);

// Puts the unit back in its counter, and that on the last hex before `from`. If the hex is taken,
// the counter waits to step onto it, as if in a box.
void Divert(const Game& game, MatchState& state, CounterId counter, UnitId unit, EntryId from,
            EntryId to);

}  // namespace march
}  // namespace umpire
