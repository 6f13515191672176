#pragma once

#include "overlay/match/match_context.h"

namespace umpire::overlay {

// The fouls that are neither put right nor allowed. A click on one shows it.
void DrawOpenFouls(const MatchContext& context);

}  // namespace umpire::overlay
