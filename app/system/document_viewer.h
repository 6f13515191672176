#pragma once

#include <filesystem>

namespace umpire::app {

// Hands the file to the desktop's own program for its kind. Throws InputError if there is none.
void OpenInViewer(const std::filesystem::path& file);

}  // namespace umpire::app
