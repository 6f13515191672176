#pragma once

#include "overlay/match/match_context.h"

namespace umpire::overlay {

// The newest open question, whose answers are on the number keys.
void DrawQuestion(const MatchContext& context);

}  // namespace umpire::overlay
