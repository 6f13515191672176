#include "rules/vocabulary/words.h"

#include <cmath>

namespace umpire {

std::string ListInWords(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : " and ";
    text += items[i];
  }
  return text;
}

std::string CountInWords(double count, std::string_view noun) {
  return fmt::format("{} {}{}", std::round(count * 100) / 100, noun, count == 1 ? "" : "s");
}

}  // namespace umpire
