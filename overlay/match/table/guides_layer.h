#pragma once

#include "overlay/match/match_context.h"
#include "overlay/toolkit/table_canvas.h"

namespace umpire::overlay {

// Where a unit may go, the enemy's Critical Distance, and deployment zones. They are for the unit
// that is carried, lifted or selected, or else for the side that is to move.
void DrawGuides(const MatchContext& context, const TableCanvas& canvas);

}  // namespace umpire::overlay
