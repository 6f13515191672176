// Puts a session in the window.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "app/companion_options.h"
#include "overlay/match/match_screen.h"
#include "session/session.h"

namespace umpire::app {

using overlay::MatchScreenOptions;

// Start the session with overlay::WakeWindow. When the screen goes, the session is closed in the
// background.
[[nodiscard]] std::unique_ptr<overlay::Screen> MatchScreenFor(
    std::unique_ptr<session::Session> session, MatchScreenOptions options = {},
    const CompanionOptions& companions = {});

// Shows the session that `start` returns, until the window is closed or Ctrl-C is pressed. With no
// display it serves only the phones; and if those are not asked for, it throws InputError, and
// starts nothing.
void ShowMatch(const std::function<std::unique_ptr<session::Session>()>& start,
               MatchScreenOptions options = {}, const CompanionOptions& companions = {});

// The sample game's film, played as if it were a camera. No match is kept.
[[nodiscard]] session::PlayOptions DemoOptions();
constexpr const char* kDemoNotice = "A sample game. Its film is rendered, not real.";

}  // namespace umpire::app
