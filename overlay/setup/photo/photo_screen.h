#pragma once

#include <memory>

#include "overlay/setup/session_screen.h"

namespace umpire::overlay::setup {

// The ruler on a lone photo, by a game's markers or by a sheet of paper.
[[nodiscard]] std::unique_ptr<Screen> MakePhotoScreen(session::SetupHost& host,
                                                      session::ToPhoto start, Navigate navigate);

}  // namespace umpire::overlay::setup
