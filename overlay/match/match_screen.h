// The screen of a match, in play or in a replay.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "overlay/toolkit/window.h"
#include "session/session.h"

namespace umpire::overlay {

struct MatchScreenOptions {
  std::string notice;                  // A line that stays on screen.
  std::function<void(Window&)> leave;  // If given, there is a Leave button, which calls it.
};

// It is the screen that both sides share.
[[nodiscard]] std::unique_ptr<Screen> MakeMatchScreen(std::shared_ptr<session::Session> running,
                                                      MatchScreenOptions options);

}  // namespace umpire::overlay
