// A unit as a player types it on one line.
#pragma once

#include <string_view>

#include "rules/game/model/game.h"

namespace umpire::record {

// Its name, and then in any order, between commas: a type, its points, a base as ParseBase reads
// it, and "3 bases". "Hussars, cavalry, 4, 80x40". Whatever is left out is as in `like`, whose name
// and markers are not used. Throws InputError for a part that is none of these, or is given twice.
[[nodiscard]] Unit ParseTypedUnit(std::string_view line, const Unit& like);

}  // namespace umpire::record
