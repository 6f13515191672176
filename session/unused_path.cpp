#include "session/unused_path.h"

#include <fmt/core.h>

namespace umpire::session {

std::filesystem::path FirstUnusedPath(const std::filesystem::path& file, std::string_view infix,
                                      std::string_view ending) {
  for (int number = 1;; ++number) {
    std::filesystem::path path =
        file.parent_path() / fmt::format("{}{}{}{}", file.stem().string(), infix, number, ending);
    if (!exists(path)) return path;
  }
}

}  // namespace umpire::session
