#pragma once

#include "overlay/match/match_context.h"

namespace umpire::overlay {

// Newest first. The one that is open offers its corrections.
void DrawRulingsFeed(const MatchContext& context);

}  // namespace umpire::overlay
