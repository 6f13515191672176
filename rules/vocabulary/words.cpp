#include "rules/vocabulary/words.h"

#include <algorithm>

#include "rules/vocabulary/lengths.h"

namespace umpire {

std::string ListInWords(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : " and ";
    text += items[i];
  }
  return text;
}

std::string UnitNames(const Game& game, const std::vector<UnitId>& units) {
  std::vector<std::string> names;
  names.reserve(units.size());
  for (const UnitId unit : units) names.push_back(game.units[unit].name);
  return names.empty() ? "no units" : ListInWords(names);
}

std::string CountInWords(double count, std::string_view noun) {
  return fmt::format("{} {}{}", std::round(count * 100) / 100, noun, count == 1 ? "" : "s");
}

std::string LengthInWords(const Game& game, double length) {
  return FormatLength({length}, game.display);
}

void CastDoubt(Finding& finding, std::string_view reason) {
  if (finding.in_doubt) return;
  finding.in_doubt = true;
  if (finding.text.ends_with('.')) finding.text.pop_back();
  finding.text += fmt::format(" ({}).", reason);
}

std::string TooCloseToCall(const Game& game, Millimetres plus_minus) {
  return "too close to call at ± " + FormatLength(plus_minus, game.display);
}

Verdict VerdictOf(const std::vector<Finding>& findings) {
  if (findings.empty()) return Verdict::kLegal;
  return std::ranges::all_of(findings, &Finding::in_doubt) ? Verdict::kClose : Verdict::kIllegal;
}

}  // namespace umpire
