// The files in page/, which the build puts into the program.
#pragma once

#include <map>
#include <string_view>

namespace umpire::overlay::phones {

// By name: "index.html".
[[nodiscard]] const std::map<std::string_view, std::string_view>& PageFiles();

}  // namespace umpire::overlay::phones
