// Turns, phases, rounds and the score under a rule set. They follow the play, and are never a foul
// (G5).
#pragma once

#include "rules/game/play/ruling_context.h"

namespace umpire::play {

[[nodiscard]] TurnOrder TurnOrderOf(const Game& game);

void StartUnderSet(RulingContext& context);
void PassUnderSet(RulingContext& context, std::optional<PlayerId> to);
void NextUnderSet(RulingContext& context);
void ScoreRound(RulingContext& context);

// Before a unit's new move: goes on to the turn and the round that it must belong to.
void FollowTheMover(RulingContext& context, UnitId unit);

[[nodiscard]] bool EveryUnitHasMoved(const MatchState& state);

}  // namespace umpire::play
