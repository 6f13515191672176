// The desktop's own file dialog: kdialog on KDE, and otherwise zenity, whichever is installed.
#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace umpire::overlay {

struct FileDialogOptions {
  std::string title;
  std::vector<std::string> extensions;  // In lower case, such as ".yaml". Empty shows all files.
  std::filesystem::path folder;         // Where to begin; empty is the working folder.
  // When given, a file is to be written, and this name is offered. A name with no extension gets
  // the first of `extensions`, and the player is asked before a file is replaced.
  std::string save_as;
};

// Whether a desktop is running, which a bare X server is not.
[[nodiscard]] bool IsOnDesktop();

// Waits for the player, so call it in the background; `stop` closes the dialog. Returns an empty
// path if it was cancelled, and nullopt if no dialog could be shown.
[[nodiscard]] std::optional<std::filesystem::path> AskDesktopForFile(FileDialogOptions options,
                                                                     const std::stop_token& stop);

}  // namespace umpire::overlay
