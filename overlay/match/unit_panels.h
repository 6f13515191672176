#pragma once

#include "overlay/match/match_context.h"

namespace umpire::overlay {

void DrawUnitList(const MatchContext& context);
void DrawUnitCard(const MatchContext& context, UnitId unit);

}  // namespace umpire::overlay
