// What a move counts as in the holder's Turn (S4 to S7).
#pragma once

#include "rules/game/play/ruling_context.h"

namespace umpire {

// Where a move of this unit would now be measured from: it is not where it stands if it is being
// adjusted (S6) or put right (S7). Empty if that would be a deployment.
[[nodiscard]] UnitPoses MoveOrigin(const MatchState& state, UnitId unit);

namespace play {

// How far a unit was shifted: the most that any base's centre went, or its turn carried a corner.
[[nodiscard]] Millimetres ShiftBetween(const Unit& unit, const UnitPoses& from,
                                       const UnitPoses& to);

// Whether putting the unit down at `to` redoes its last move, and is not a new one.
[[nodiscard]] bool RedoesMove(const Game& game, const MatchState& state, UnitId unit,
                              const UnitPoses& to);

// Whether putting it down at `to` takes its last move back.
[[nodiscard]] bool TakesMoveBack(const Game& game, const MatchState& state, UnitId unit,
                                 const UnitPoses& to, Millimetres plus_minus);

// The record of a new move from where the unit stands, with its path and verdict still to come.
[[nodiscard]] MoveRecord NewMove(const MatchState& state, UnitId unit);

// The findings that come of who made the move, and when.
[[nodiscard]] std::vector<Finding> TurnFaults(const RulingContext& context, UnitId unit,
                                              const MoveRecord& move);

void KeepMove(MatchState& state, UnitId unit, MoveRecord move, bool redone);
void ForgetMove(MatchState& state, UnitId unit);

}  // namespace play
}  // namespace umpire
