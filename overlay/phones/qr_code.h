#pragma once

#include <string>
#include <vector>

namespace umpire::overlay::phones {

// By rows, with its white margin. True is black.
using QrModules = std::vector<std::vector<bool>>;
[[nodiscard]] QrModules QrCodeOf(const std::string& text);

// In block letters and a terminal's colours, two rows to a line.
[[nodiscard]] std::string QrCodeForTerminal(const std::string& text);

}  // namespace umpire::overlay::phones
