// The start screen's list of recent files. It is only a convenience, so nothing here fails: a list
// that cannot be read is empty, and one that cannot be written stays as it was.
#pragma once

#include <filesystem>
#include <vector>

#include "overlay/setup/desk.h"

namespace umpire::app {

using overlay::setup::RecentFile;

constexpr std::size_t kMostRecentFiles = 20;

// The games and matches in `list` that are still there, newest first.
[[nodiscard]] std::vector<RecentFile> ReadRecentFiles(const std::filesystem::path& list);

// Puts `file` first. Only its owner can read the list, since a stream's URL may hold a password.
void AddRecentFile(const std::filesystem::path& list, const RecentFile& file);

// The games in `folder` that can be read, newest first.
[[nodiscard]] std::vector<RecentFile> ReadUnsavedGames(const std::filesystem::path& folder);

}  // namespace umpire::app
