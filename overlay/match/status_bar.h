#pragma once

#include "overlay/match/match_context.h"

namespace umpire::overlay {

// Round, phase, baton, the cap on units, penalties and the neutrals, in large type.
void DrawStatusBar(const MatchContext& context);

}  // namespace umpire::overlay
