// Who stands against a unit, and the context in which its moves are judged.
#pragma once

#include <optional>

#include "rules/game/model/state.h"
#include "rules/movement/move_context.h"
#include "rules/table/shapes.h"

namespace umpire {

// Whether `other` is on the table, an enemy of `side`, able to fight, and not hidden.
[[nodiscard]] bool IsDangerous(const Game& game, const MatchState& state, UnitId other,
                               std::optional<SideId> side);

[[nodiscard]] geometry::Obstacle ObstacleOf(const Game& game, const MatchState& state, UnitId unit);

// For a unit that began the segment at `start`, as if that were the uncontested one.
[[nodiscard]] movement::MoveContext MoveContextAt(const Game& game, const MatchState& state,
                                                  UnitId unit, const UnitPoses& start);

// For a move of the unit that begins at `from`, in the present segment.
[[nodiscard]] movement::MoveContext MoveContextOf(const Game& game, const MatchState& state,
                                                  UnitId unit, const UnitPoses& from);

}  // namespace umpire
