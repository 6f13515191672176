// A unit is put down: by the umpire's hand, as a move, or as a deployment.
#pragma once

#include "rules/game/play/ruling_context.h"

namespace umpire::play {

void Judge(RulingContext& context, const action::Place& place);
void Judge(RulingContext& context, const action::Move& move);
void Judge(RulingContext& context, const action::Deploy& deploy);
void SetRulingPoses(Ruling& ruling, UnitId unit, const UnitPoses& poses);

}  // namespace umpire::play
