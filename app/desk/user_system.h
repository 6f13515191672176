// The user's own folders and programs. Only the Linux branches have been run.
#pragma once

#include <filesystem>

namespace umpire::app {

// Umpire's folder for settings: under XDG_CONFIG_HOME, else ~/.config. It may not exist yet.
[[nodiscard]] std::filesystem::path ConfigFolder();

// Its folder for new games: in the user's documents, else at home. It may not exist yet.
[[nodiscard]] std::filesystem::path GamesFolder();

// Hands the file to the desktop's viewer. Waits a moment, and throws InputError if that fails.
void OpenInViewer(const std::filesystem::path& file);

}  // namespace umpire::app
