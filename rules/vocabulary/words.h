// Pieces of the sentences in rulings.
#pragma once

#include <fmt/core.h>

#include <concepts>
#include <string>
#include <string_view>
#include <vector>

namespace umpire {

// "A", "A and B", "A, B and C".
[[nodiscard]] std::string ListInWords(const std::vector<std::string>& items);

// "1 unit", "3 units".
[[nodiscard]] std::string CountInWords(double count, std::string_view noun);
[[nodiscard]] std::string CountInWords(std::integral auto count, std::string_view noun) {
  return CountInWords(static_cast<double>(count), noun);
}

}  // namespace umpire
