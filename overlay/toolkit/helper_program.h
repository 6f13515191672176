// Runs one of the desktop's own programs.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace umpire::overlay {

// What it printed. Nullopt if it is missing, or fails. It waits for the program to end.
[[nodiscard]] std::optional<std::string> OutputOf(const std::vector<std::string>& command);

}  // namespace umpire::overlay
