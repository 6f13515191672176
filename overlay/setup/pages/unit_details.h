#pragma once

#include <cstddef>

#include "overlay/setup/pages/page.h"

namespace umpire::overlay::setup {

// Everything about one unit that its row in the table has no room for. `shown_base` is the base
// whose own fields are shown, and is kept in range.
void DrawUnitDetails(PageContext& context, UnitId id, std::size_t& shown_base);

}  // namespace umpire::overlay::setup
