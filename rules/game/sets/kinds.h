// Which kind of move a unit has made, and what is wrong with it (G1).
#pragma once

#include <optional>
#include <vector>

#include "rules/game/model/action.h"
#include "rules/game/sets/gaps.h"
#include "rules/rulings/ruling.h"

namespace umpire::sets {

struct JudgedKind {
  std::optional<std::size_t> kind;  // None if the set has no kinds.
  std::vector<Finding> findings, notes;
  std::optional<Remedy> remedy;
  std::vector<TablePoint> path;  // Of the first base.
  Millimetres length, cost;      // The longest of any base.
  std::optional<int> needs;
  bool fits = false;        // As measured, nothing is wrong with it but perhaps cohesion.
  bool is_checked = false;  // False if it has no `move` to be held to.
};

// None if that hangs on a `move` that the unit lacks. With no roll, it is the best.
[[nodiscard]] std::optional<Millimetres> AllowanceOf(const Game& game, UnitId unit,
                                                     const Allowance& allowance,
                                                     std::optional<int> roll = std::nullopt);

// Only kinds from `first_phase` on are tried, unless the move names its own.
[[nodiscard]] JudgedKind JudgeKind(const Stance& from, const UnitPoses& to,
                                   const action::Move& move, std::size_t first_phase = 0);

// Wholly in a zone before the start, and as reserves arrive after it (G3).
[[nodiscard]] std::vector<Finding> JudgeArrival(const Stance& stance, Measuring measuring);

}  // namespace umpire::sets
