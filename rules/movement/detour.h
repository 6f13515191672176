// The search for a lawful way round, when a figure was lifted and its straight path is not lawful.
#pragma once

#include "rules/movement/surroundings.h"

namespace umpire::movement {

// The longest path that the surroundings must have been gathered for.
[[nodiscard]] double DetourRange(const MoveContext& context);

struct DetourSearch {
  std::optional<geometry::Chain> via;
  bool cut_short = false;  // It used up its budget, so there may be a way that it did not find.
};

// The waypoints of the shortest way that keeps to the limits themselves and stays on the table, if
// there is one that breaks no rule. It is exact to about 0.2 mm for a unit
// that does not turn. For one that turns it is a search, and may miss a way with no room to spare.
[[nodiscard]] DetourSearch FindDetour(const Surroundings& around, const geometry::MovingUnit& body);

}  // namespace umpire::movement
