// Questions about a state, for the screen and for reading the table. None changes anything.
// A unit's present side and commander, and the baton order, are fields of the state.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/game/model/action.h"
#include "rules/game/model/state.h"
#include "rules/geometry/region.h"
#include "rules/rulings/ruling.h"

namespace umpire {

// Who has the baton first, and whose side rolls for the neutrals.
[[nodiscard]] PlayerId FirstPlayer(const Game& game);

// Who the baton goes to next. None when nobody holds it.
[[nodiscard]] std::optional<PlayerId> NextPlayer(const MatchState& state);

// None for the player of a neutral that has not joined.
[[nodiscard]] std::optional<SideId> SideOf(const Game& game, const MatchState& state,
                                           PlayerId player);

[[nodiscard]] bool HasCommandPhase(const Game& game);

// What is left to the players in the present phase, and any die or debt that is due: a sentence
// each, the most pressing first.
[[nodiscard]] std::vector<std::string> Reminders(const Game& game, const MatchState& state);

// Where the placement puts each base that the unit still has. Throws InputError if it lists the
// wrong number of bases, or a number that is not finite.
[[nodiscard]] UnitPoses Resolve(const Game& game, const MatchState& state, UnitId unit,
                                const Placement& placement);

// Where a move of this unit would now be measured from: it is not where it stands if it is being
// adjusted (S6) or put right (S7). Empty if that would be a deployment.
[[nodiscard]] UnitPoses MoveOrigin(const Game& game, const MatchState& state, UnitId unit);

// Where the first base's centre may be put, from MoveOrigin with its facing and arrangement kept,
// under rules M1 to M6 for the present segment (the uncontested one, outside a movement segment).
// It does not ask whose Turn it is. Empty for a unit that is off the table.
[[nodiscard]] Region ReachableGround(const Game& game, const MatchState& state, UnitId unit);

// The part of the table that the unit sees from where it stands.
[[nodiscard]] Region VisibleGround(const Game& game, const MatchState& state, UnitId unit);

// All ground within `distance` of the unit's bases, such as its Critical Distance limit.
[[nodiscard]] Region GroundWithin(const Game& game, const MatchState& state, UnitId unit,
                                  Millimetres distance);

struct EntryZone {
  Outline outline;  // Empty while the entry point has no place.
  Region threatened, safe;
};

// The ground on which `side` may deploy through an entry point (D1 to D3, D5).
[[nodiscard]] EntryZone ZoneOf(const Game& game, const MatchState& state, EntryId entry,
                               SideId side, bool unopposed);

struct ContestChance {
  std::vector<UnitId> by;        // Enemies near enough, who always may if the umpire agrees.
  std::vector<Ground> grounds;   // Those of half-distance and terrain-halt that hold.
  std::vector<TablePoint> path;  // On which it may be stopped.
};

// Who may contest the unit's move of this segment. None unless it has made a contested move.
[[nodiscard]] std::optional<ContestChance> WhoMayContest(const Game& game, const MatchState& state,
                                                         UnitId unit);

}  // namespace umpire
