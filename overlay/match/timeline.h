#pragma once

#include "overlay/match/match_context.h"

namespace umpire::overlay {

// A replay's controls, and its timeline marked with rounds, faults and bookmarks.
void DrawTimeline(const MatchContext& context, float height);

}  // namespace umpire::overlay
