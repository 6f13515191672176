#pragma once

#include <cstddef>

#include "rules/game/model/game.h"

namespace umpire::overlay::setup {

// Everything about one unit that its row in the table has no room for. `shown_base` is the base
// whose own fields are shown, and is kept in range.
void DrawUnitDetails(Game& game, UnitId id, std::size_t& shown_base);

}  // namespace umpire::overlay::setup
