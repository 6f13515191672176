#pragma once

#include <memory>

#include "overlay/setup/session_screen.h"

namespace umpire::overlay::setup {

// What `umpire` shows first: a new game, a file to open, recent files, and the demo.
[[nodiscard]] std::unique_ptr<Screen> MakeStartScreen(session::SetupHost& host,
                                                      session::ToStartScreen start,
                                                      Navigate navigate);

}  // namespace umpire::overlay::setup
