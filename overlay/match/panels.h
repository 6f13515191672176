// The panels of a match that keep nothing of their own. Each draws at ImGui's cursor.
#pragma once

#include "overlay/frame/table_canvas.h"
#include "overlay/match/match_context.h"

namespace umpire::overlay {

// Round, phase, baton, the cap on units, penalties and the neutrals, in large type.
void DrawStatusBar(const MatchContext& context);

// The ruling in focus, large, with the ways to settle it.
void DrawRulingHeadline(const MatchContext& context, float height);

// The newest open question, whose answers are on the number keys.
void DrawQuestion(const MatchContext& context);

void DrawRulingsFeed(const MatchContext& context);
void DrawUnitList(const MatchContext& context);
void DrawUnitCard(const MatchContext& context, UnitId unit);
void DrawBookmarks(const MatchContext& context);

// On the table: one unit's bases, each with a notch on its front.
void DrawBases(const TableCanvas& canvas, const Game& game, UnitId unit, const UnitPoses& poses,
               Pen pen, Colour fill);
// Every unit and token.
void DrawPieces(const MatchContext& context, const TableCanvas& canvas, bool over_picture);
// The paths of this round's moves.
void DrawTrails(const MatchContext& context, const TableCanvas& canvas);
// For the ruling in focus and each fault that stands: where the move began, the test that it
// failed, and where to put it.
void DrawRulingMarks(const MatchContext& context, const TableCanvas& canvas);

// The unit's bases at `poses`, one for each base that it has now. Empty if the counts differ.
[[nodiscard]] UnitPoses PosesAt(const Situation& now, UnitId unit, const std::vector<Pose>& poses);

// The first finding that says where the unit should stand, or null.
[[nodiscard]] const Finding* RemedyOf(const Ruling& ruling);

// "Legal", "Close" or "Illegal".
[[nodiscard]] std::string_view WordFor(Verdict verdict);

// Marks the present moment, with the note that has been typed for it.
void AddBookmark(const MatchContext& context);

}  // namespace umpire::overlay
