#pragma once

#include <filesystem>
#include <string>

#include "tests/support/desktop.h"

namespace umpire::test {

// Presses a button that opens the window's own file chooser, and types the path there.
inline void PickFile(Desktop& desktop, const std::string& button,
                     const std::filesystem::path& file) {
  desktop.Click(button);
  desktop.Fill("File name", file.string());
  desktop.Press("Return");
}

}  // namespace umpire::test
