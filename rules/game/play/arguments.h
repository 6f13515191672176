// Arguments, and Trouble for hidden units (S8 to S10).
#pragma once

#include "rules/game/play/ruling_context.h"

namespace umpire::play {

void Judge(RulingContext& context, const action::Argue& argue);
void Judge(RulingContext& context, const action::Trouble& trouble);

}  // namespace umpire::play
