// What a game file puts on the table, drawn alike while setting up, in play and in a replay.
#pragma once

#include "overlay/toolkit/table_canvas.h"
#include "rules/game/sets/marks.h"

namespace umpire::overlay {

// Over the camera's picture only outlines are drawn, since the real thing shows through.
void DrawFeature(const TableCanvas& canvas, const Feature& feature, bool over_picture);

// The table's edge, terrain, parking, neutral sectors and entry points, with their names.
void DrawScenery(const TableCanvas& canvas, const Game& game, bool over_picture);

void DrawMark(const TableCanvas& canvas, const Game& game, const sets::TableMark& mark);

// The middle of the box round an outline, for its label.
[[nodiscard]] TablePoint MiddleOf(const Outline& outline);

}  // namespace umpire::overlay
