// Handing units down the chain of command (S11).
#pragma once

#include "rules/game/play/ruling_context.h"

namespace umpire::play {

void Judge(RulingContext& context, const action::Nominate& nominate);
void CheckCommanders(RulingContext& context);

}  // namespace umpire::play
