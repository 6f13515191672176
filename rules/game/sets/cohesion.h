// Whether the bases of a unit keep together (G2).
#pragma once

#include <vector>

#include "rules/game/sets/gaps.h"

namespace umpire::sets {

struct Link {
  Span span;
  Millimetres by;  // Past its limit.
  Millimetres limit;
  bool is_span = false;
  std::size_t first = 0, second = 0;  // The bases, by their numbers in the game.
};

// Those that cohesion hangs on: the shortest that join the unit, those that give each base its
// mates, and the widest span.
[[nodiscard]] std::vector<Link> LinksOf(const Stance& stance);

void CheckCohesion(const Stance& stance, Measuring measuring, std::vector<Excess>& all);

}  // namespace umpire::sets
