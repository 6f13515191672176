// Fire, casualties, and the penalty for hitting neutrals (N4, N5).
#pragma once

#include "rules/game/play/ruling_context.h"

namespace umpire::play {

void Judge(RulingContext& context, const action::Fire& fire);
void Judge(RulingContext& context, const action::Retire& retire);
void Judge(RulingContext& context, const action::Remove& remove);
void RemoveUnit(MatchState& state, UnitId unit);
void FaultRemovedUnit(RulingContext& context, UnitId unit);

[[nodiscard]] std::string DebtInWords(const Game& game, const MatchState& state, SideId side);

}  // namespace umpire::play
