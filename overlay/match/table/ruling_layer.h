#pragma once

#include <vector>

#include "overlay/match/match_context.h"
#include "overlay/toolkit/table_canvas.h"

namespace umpire::overlay {

// The paths of this round's moves.
void DrawTrails(const MatchContext& context, const TableCanvas& canvas);

// For the ruling in focus and each fault that stands: where the move began, the test that it
// failed, and where to put it.
void DrawRulingMarks(const MatchContext& context, const TableCanvas& canvas);

// The unit's bases at `poses`, one for each base that it has now. Empty if the counts differ.
[[nodiscard]] UnitPoses PosesAt(const Situation& now, UnitId unit, const std::vector<Pose>& poses);

// Whether the remedy is a new place, and not to put the unit back or take it off.
[[nodiscard]] bool RemedyIsNewPlace(const Ruling& ruling);

}  // namespace umpire::overlay
