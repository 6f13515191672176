// Everything that a player can ask for, in one table that feeds the toolbar, the list of actions,
// the keys and their help.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "overlay/match/match_context.h"
#include "overlay/toolkit/table_canvas.h"

namespace umpire::overlay {

struct UiCommand {
  std::string label;
  std::string key;  // As it is shown: "P", "Del", "Ctrl+Z". May be empty.
  std::function<void()> run;
  std::string disabled_because;
  bool on = false;           // Of one that switches something.
  std::string widest_label;  // Room is kept for it, so that the buttons after it stay put.
};

struct CommandGroup {
  std::string title;
  std::vector<UiCommand> commands;
};

// The actions of the game. Each opens its form, filled in as far as can be guessed.
[[nodiscard]] std::vector<CommandGroup> ActionCommands(const MatchContext& context);
// The far view, phones and sound.
[[nodiscard]] std::vector<UiCommand> CompanionCommands(const MatchContext& context);
// The report and the film.
[[nodiscard]] std::vector<UiCommand> SharingCommands(const MatchContext& context);
// Start, pass and next with no form, as a key or the toolbar gives them in play. After it, the
// sharing commands.
[[nodiscard]] std::vector<UiCommand> QuickCommands(const MatchContext& context);
// For the selected unit.
[[nodiscard]] std::vector<UiCommand> CarryCommands(const MatchContext& context);
// Line, column and square, for a unit that has several bases on the table.
[[nodiscard]] std::vector<UiCommand> FormationCommands(const MatchContext& context, UnitId unit);
[[nodiscard]] std::vector<UiCommand> CorrectionCommands(const MatchContext& context);
[[nodiscard]] std::vector<UiCommand> ViewCommands(const MatchContext& context, TableCanvas& canvas);

// The way a unit faces as it first comes to hand: away from its side's edge, or its entry point's.
[[nodiscard]] Degrees HomeFacing(const MatchContext& context, UnitId unit);

// A unit that the camera follows is moved on the table, so a slip of the mouse must not move it.
[[nodiscard]] bool MayMoveOnScreen(const MatchContext& context, UnitId unit);

}  // namespace umpire::overlay
