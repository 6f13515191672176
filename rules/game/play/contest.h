// Stopping a contested move short (M7).
#pragma once

#include "rules/game/play/ruling_context.h"

namespace umpire {

struct ContestEligibility {
  std::vector<UnitId> by;              // Enemies near enough, who always may if the umpire agrees.
  std::vector<ContestGround> grounds;  // Those of half-distance and terrain-halt that hold.
  std::vector<TablePoint> path;        // On which it may be stopped.
};

// Who may contest the unit's move of this segment. None unless it has made a contested move.
[[nodiscard]] std::optional<ContestEligibility> WhoMayContest(const Game& game,
                                                              const MatchState& state, UnitId unit);

namespace play {

void Judge(RulingContext& context, const action::Contest& contest);
void NoteContest(RulingContext& context, UnitId unit);
[[nodiscard]] bool HaltedAtTerrain(const Game& game, const MatchState& state, UnitId unit,
                                   const MoveRecord& move);

}  // namespace play
}  // namespace umpire
