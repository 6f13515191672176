// A rule of movement that a path breaks, without words.
#pragma once

#include <optional>
#include <vector>

#include "rules/movement/surroundings.h"

namespace umpire::movement {

struct Breach {
  Rule rule;
  std::optional<Subject> with;
  std::optional<double> stop;  // The moment at which the unit should have stopped.
  std::optional<double> by;    // None when it is the length of the path beyond the stop.
  std::optional<double> limit;
  std::optional<Span> nearest;
};
using Breaches = std::vector<Breach>;

[[nodiscard]] inline Span SpanOf(const geometry::Nearest& nearest) {
  return {ToPoint(nearest.from), ToPoint(nearest.to)};
}

}  // namespace umpire::movement
