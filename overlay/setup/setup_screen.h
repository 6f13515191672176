#pragma once

#include <memory>

#include "overlay/setup/session_screen.h"

namespace umpire::overlay::setup {

// The guided set-up. A game that has a file opens at the last page.
[[nodiscard]] std::unique_ptr<Screen> MakeSetupScreen(session::SetupHost& host,
                                                      session::ToSetup start, Navigate navigate);

}  // namespace umpire::overlay::setup
