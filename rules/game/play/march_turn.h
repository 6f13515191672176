// A turn of the approach march, and the checks on its counters (A1 to A8).
#pragma once

#include "rules/game/play/ruling_context.h"

namespace umpire::play {

void Judge(RulingContext& context, const action::March& orders);
void CheckCounters(RulingContext& context);

}  // namespace umpire::play
