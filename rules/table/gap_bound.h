// The one bound on a measured gap, for rulings, the ruler and disputes alike.
#pragma once

#include <algorithm>
#include <numbers>

#include "rules/vocabulary/units.h"

namespace umpire {

// The 95% bound on the distance between two places, from the 95% bound on each.
//
// A place's bound is a circle of 2.45 standard deviations. The distance between two such places
// errs by at most root 2 of the larger deviation, and 1.96 of those hold 95%. Only the larger
// counts, so that a move's bound covers both its length and its gap to the other place.
[[nodiscard]] constexpr Millimetres GapBound(Millimetres one_place, Millimetres other_place) {
  return std::max(one_place, other_place) * (1.96 * std::numbers::sqrt2 / 2.45);
}

}  // namespace umpire
