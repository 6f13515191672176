#pragma once

#include "session/setup/setup_host.h"

namespace umpire::app {

// For the window's screens, with the user's own folders. It lasts as long as the program.
[[nodiscard]] session::SetupHost& TheSetupHost();

}  // namespace umpire::app
