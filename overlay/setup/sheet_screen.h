#pragma once

#include <filesystem>
#include <memory>

#include "overlay/setup/desk.h"
#include "vision/stills/photo.h"

namespace umpire::overlay::setup {

// The ruler on a lone photo, with a sheet of paper in it for scale and no game.
[[nodiscard]] std::unique_ptr<Screen> MakeSheetScreen(Desk& desk, const std::filesystem::path& file,
                                                      const vision::Photo& photo);

}  // namespace umpire::overlay::setup
