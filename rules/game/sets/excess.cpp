#include "rules/game/sets/excess.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace umpire::sets {

void KeepWorst(std::vector<Excess>& all, Excess one, Measuring measuring) {
  if (!measuring.MayBreak(one.by)) return;
  const auto same = std::ranges::find_if(
      all, [&](const Excess& other) { return other.rule == one.rule && other.with == one.with; });
  const auto weight = [&](const Excess& excess) {
    return std::tuple(!excess.assumed && measuring.Breaks(excess.by), excess.by.value);
  };
  if (same == all.end()) {
    all.push_back(std::move(one));
  } else if (weight(one) > weight(*same)) {
    *same = std::move(one);
  }
}

Finding FindingOf(const Game& game, UnitId unit, const Excess& excess, Measuring measuring) {
  Finding finding{
      .rule = excess.rule, .with = excess.with, .limit = excess.limit, .nearest = excess.span};
  const Millimetres by = std::max(excess.by, 0_mm);
  if (excess.limit) finding.by = by;
  finding.text = fmt::format(
      "{} {}.", game.units[unit].name,
      fmt::format(fmt::runtime(excess.fault), fmt::arg("by", FormatLength(by, game.display)),
                  fmt::arg("limit", FormatLength(excess.limit.value_or(0_mm), game.display)),
                  fmt::arg("with", excess.with ? SubjectName(game, *excess.with) : "")));
  if (excess.assumed) CastDoubt(finding, "if its unseen bases stand as assumed");
  if (!measuring.Breaks(excess.by - measuring.plus_minus))
    CastDoubt(finding, TooCloseToCall(game.display, measuring.plus_minus));
  return finding;
}

}  // namespace umpire::sets
