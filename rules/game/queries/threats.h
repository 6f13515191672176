// Ground that the enemy threatens, and whether a unit can deploy clear of it (D5).
#pragma once

#include "rules/game/model/state.h"
#include "rules/geometry/region.h"
#include "rules/table/zone.h"

namespace umpire {

// `entry` is an entry point's place.
[[nodiscard]] inline geometry::Zone DeploymentZone(const Game& game, TablePoint entry,
                                                   bool unopposed) {
  return geometry::ZoneAt(game.table, entry, DeploymentZoneSize(game, unopposed));
}

struct EntryZone {
  Outline outline;  // Empty while the entry point has no place.
  Region threatened, safe;
};

// The ground on which `side` may deploy through an entry point (D1 to D3, D5).
[[nodiscard]] EntryZone ZoneOf(const Game& game, const MatchState& state, EntryId entry,
                               SideId side, bool unopposed);

namespace play {

struct Threat {
  UnitId unit;
  geometry::Obstacle shape;
  double reach = 0;
};

// Those that reach into `within`.
[[nodiscard]] std::vector<Threat> ThreatsTo(const Game& game, const MatchState& state,
                                            std::optional<SideId> side, const geometry::Box& within,
                                            bool seen_only = false);

// The nearest place in the zone at which the unit, arranged as in `poses`, is clear of every
// threat, off impassable ground and touching no stranger: at its own facing, or else facing in.
[[nodiscard]] std::optional<UnitPoses> SafePlace(const Game& game, const MatchState& state,
                                                 UnitId unit, const UnitPoses& poses,
                                                 const geometry::Zone& zone);

// Whether a unit that is off the table has no such place. An entry point with no place is open.
[[nodiscard]] bool IsBlocked(const Game& game, const MatchState& state, UnitId unit, EntryId entry,
                             bool unopposed);

}  // namespace play
}  // namespace umpire
