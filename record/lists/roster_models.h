// What one unit of a roster puts on the table. Catalogues differ in how they say it.
#pragma once

#include <optional>
#include <pugixml.hpp>
#include <string>

#include "record/diagnostics.h"
#include "rules/game/model/game.h"

namespace umpire::record {

struct RosterModels {
  double count = 0;          // Of pieces that have a base: a rider and his mount are one.
  std::optional<Base> base;  // Of the most numerous.
  std::optional<std::string> type;
};

// `unit` is a selection. A detachment within it is left out.
[[nodiscard]] RosterModels CountModels(pugi::xml_node unit, Diagnostics& diagnostics);

// Whether an inner selection is a unit in its own right, and not a way to list models.
[[nodiscard]] bool IsInnerUnit(pugi::xml_node selection);

}  // namespace umpire::record
