#pragma once

#include <string>
#include <string_view>

#include "session/setup/recent_files.h"

namespace umpire::overlay::setup {

// A wide button with a line of small print under its title.
bool Card(std::string_view title, std::string_view small_print, bool primary = false);

[[nodiscard]] std::string TitleOf(const session::RecentFile& recent);
bool RecentFileCard(const session::RecentFile& recent);

}  // namespace umpire::overlay::setup
