#pragma once

#include <string_view>

#include "overlay/match/match_context.h"

namespace umpire::overlay {

// The ruling in focus, large, with the ways to settle it.
void DrawRulingHeadline(const MatchContext& context, float height);

}  // namespace umpire::overlay
