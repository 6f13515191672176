// What may be known before a move: where a unit may go, the enemy's Critical Distance, and
// deployment zones with their threatened ground.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "rules/game/queries/threats.h"
#include "session/view/situation.h"

namespace umpire::session {

struct Guides {
  std::optional<UnitId> unit;  // That they are for.
  StepNumber after_step = 0;   // The situation's Latest.
  Region reach;
  std::vector<std::pair<SideId, Outline>> limits;  // Open lines round that side's units.
  std::vector<std::pair<SideId, EntryZone>> zones;
  std::vector<sets::TableMark> marks;  // In place of all those, under a rule set.
};

// For one unit, or else for the side that is to move. It is slow. If the geometry fails there are
// no guides, since the game can go on without them.
[[nodiscard]] Guides WorkOutGuides(const Situation& now, std::optional<UnitId> unit);

}  // namespace umpire::session
