// How far a limit was passed, and the finding that this makes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/game/model/game.h"

namespace umpire::sets {

// It is negative while there is room to spare.
struct Excess {
  Rule rule = Rule::kTooFar;
  Millimetres by;
  std::optional<Millimetres> limit;  // None if there was nothing to measure to.
  std::optional<Subject> with;
  std::optional<Span> span;
  std::string fault;     // Follows the unit's name: "ends {by} too close to {with}".
  bool assumed = false;  // It hangs on a base that was not seen.
};

// What is needed to judge a limit.
struct Measuring {
  Millimetres tolerance, plus_minus;
  [[nodiscard]] bool Breaks(Millimetres by) const { return by > tolerance + 1e-6_mm; }
  [[nodiscard]] bool MayBreak(Millimetres by) const { return Breaks(by + plus_minus); }
};

// Keeps the worst for each rule and other party, of those that may break their limit.
void KeepWorst(std::vector<Excess>& all, Excess one, Measuring measuring);

[[nodiscard]] Finding FindingOf(const Game& game, UnitId unit, const Excess& excess,
                                Measuring measuring);

}  // namespace umpire::sets
