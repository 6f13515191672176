// The start and end of the game, and the baton and phases between (S1 to S3).
#pragma once

#include "rules/game/play/ruling_context.h"

namespace umpire::play {

void Judge(RulingContext& context, const action::Start& start);
void Judge(RulingContext& context, const action::Pass& pass);
void Judge(RulingContext& context, const action::Next& next);
void Judge(RulingContext& context, const action::End& end);
// The first move or pass ends a command phase.
void LeaveCommandPhase(RulingContext& context);

}  // namespace umpire::play
