#pragma once

#include "overlay/match/match_context.h"

namespace umpire::overlay {

// Marks the present moment, with the note that has been typed for it.
void AddBookmark(const MatchContext& context);

void DrawBookmarks(const MatchContext& context);

}  // namespace umpire::overlay
