// Umpire's folders in the user's home. They may not exist yet.
#pragma once

#include <filesystem>

namespace umpire::app {

// For settings: under XDG_CONFIG_HOME, else ~/.config.
[[nodiscard]] std::filesystem::path ConfigFolder();

// For new games: in the user's documents, whatever the desktop calls those, else at home.
[[nodiscard]] std::filesystem::path GamesFolder();

}  // namespace umpire::app
