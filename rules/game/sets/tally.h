// Who holds each objective, and the notes that a set asks for (G4).
#pragma once

#include <optional>
#include <vector>

#include "rules/game/sets/gaps.h"

namespace umpire::sets {

// It has no pieces until its marker has been seen.
[[nodiscard]] geometry::Obstacle GroundOf(const Objective& objective);

// As the units now stand, given who held it until now, if the limit were so much `further`.
[[nodiscard]] std::optional<SideId> HolderOf(const Game& game, const MatchState& state,
                                             ObjectiveId objective, Millimetres further = {});

[[nodiscard]] std::vector<Finding> NotesOn(const Stance& stance);

}  // namespace umpire::sets
