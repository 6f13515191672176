#pragma once

#include <memory>

#include "overlay/setup/desk.h"

namespace umpire::overlay::setup {

// What `umpire` shows first: a new game, a file to open, recent files, and the demo.
[[nodiscard]] std::unique_ptr<Screen> MakeStartScreen(Desk& desk);

}  // namespace umpire::overlay::setup
