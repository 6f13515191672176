// The screen of a match, in play or in a replay.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "overlay/frame/window.h"
#include "session/view/view.h"

namespace umpire::overlay {

// The running match, as the screen knows it. Neither call may wait.
struct MatchLink {
  std::function<std::shared_ptr<const session::SessionView>()> view;
  std::function<void(session::Request)> submit;
};

struct MatchScreenOptions {
  std::string notice;                  // A line that stays on screen.
  std::function<void(Window&)> leave;  // If given, there is a Leave button, which calls it.
};

[[nodiscard]] std::unique_ptr<Screen> MakeMatchScreen(MatchLink link, MatchScreenOptions options);

}  // namespace umpire::overlay
