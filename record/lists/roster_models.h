// What one unit of a roster puts on the table. Catalogues differ in how they say it.
#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string>

#include "record/diagnostics.h"
#include "rules/game/model/game.h"
#include "rules/game/model/rule_set.h"

namespace umpire::record {

struct RosterModels {
  double count = 0;          // Of pieces that have a base: a rider and his mount are one.
  std::optional<Base> base;  // Of the most numerous.
  std::optional<std::string> type;
};

// `unit` is a selection. A detachment within it is left out.
[[nodiscard]] RosterModels CountModels(pugi::xml_node unit, Diagnostics& diagnostics);

// From the first profile in the unit that gives one, in inches unless it says otherwise.
[[nodiscard]] std::optional<GameLength> MoveInProfiles(pugi::xml_node unit);
[[nodiscard]] std::optional<int> ControlInProfiles(pugi::xml_node unit);

// Whether an inner selection is a unit in its own right, and not a way to list models.
[[nodiscard]] bool IsInnerUnit(pugi::xml_node selection);

}  // namespace umpire::record
