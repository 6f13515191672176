#pragma once

#include "overlay/match/match_context.h"
#include "overlay/toolkit/table_canvas.h"

namespace umpire::overlay {

// One unit's bases, each with a notch on its front.
void DrawBases(const TableCanvas& canvas, const Game& game, UnitId unit, const UnitPoses& poses,
               Pen pen, Colour fill);

// Every unit and token. Returns the unit whose name is under the mouse, if any is.
std::optional<UnitId> DrawPieces(const MatchContext& context, const TableCanvas& canvas,
                                 bool over_picture);

}  // namespace umpire::overlay
