#pragma once

#include <functional>

#include "overlay/match/ui_commands.h"

namespace umpire::overlay {

// Runs the command if its button is pressed. A width of 0 fits the label.
bool DrawCommandButton(const UiCommand& command, float width = 0, bool primary = false);

// Draws the toolbar and any popup that it has opened, and runs the command whose key was pressed.
// `leave` may be empty.
void DrawToolbar(const MatchContext& context, TableCanvas& canvas,
                 const std::function<void()>& leave);

// The few keys that work in the far view, where no form or list can be seen.
void RunKeysFromAfar(const MatchContext& context);

}  // namespace umpire::overlay
