// What a player pastes into the window.
#pragma once

#include <filesystem>
#include <string>

namespace umpire::overlay {

// The file that `text`, the clipboard's, names; or else the clipboard's picture, saved as a new
// file among the user's pictures. It waits on other programs, so call it in the background. Throws
// InputError if there is neither.
[[nodiscard]] std::filesystem::path PastedFile(const std::string& text);

}  // namespace umpire::overlay
