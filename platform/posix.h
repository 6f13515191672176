// What Linux and macOS share.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace umpire::platform {

struct HelperResult {
  int status = 0;
  std::string printed;
};

// Runs one of the desktop's own programs to its end, or until `stop`. Nullopt if it is missing or
// is killed.
[[nodiscard]] std::optional<HelperResult> RunHelper(const std::vector<std::string>& command,
                                                    const std::stop_token& stop = {});

// What it printed. Nullopt unless it succeeded.
[[nodiscard]] std::optional<std::string> OutputOf(const std::vector<std::string>& command);

// Speech programs take some punctuation for markup, and a name must stay a name.
[[nodiscard]] std::string WithoutMarkup(std::string text);

}  // namespace umpire::platform
