#include "rules/rulings/ruling.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

namespace umpire {

const Finding* FindRule(const Ruling& ruling, Rule rule) {
  for (const std::vector<Finding>* list : {&ruling.findings, &ruling.notes}) {
    const auto found = std::ranges::find(*list, rule, &Finding::rule);
    if (found != list->end()) return &*found;
  }
  return nullptr;
}

Badge BadgeOf(const Ruling& ruling) {
  if (ruling.verdict == Verdict::kIllegal) return Badge::kIllegal;
  if (ruling.verdict == Verdict::kClose) return Badge::kClose;
  return ruling.recorded && !ruling.overruled ? Badge::kRecorded : Badge::kLegal;
}

std::string_view WordFor(Badge badge) {
  constexpr std::array kWords{"Legal", "Close", "Illegal", "Recorded"};
  return kWords.at(static_cast<std::size_t>(badge));
}

std::string NeedInWords(std::string kind, int roll) {
  kind.at(0) = static_cast<char>(std::toupper(static_cast<unsigned char>(kind.at(0))));
  return fmt::format("{}: needs {} {}.", kind, roll == 8 || roll == 11 || roll == 18 ? "an" : "a",
                     roll);
}

}  // namespace umpire
