#pragma once

#include <pugixml.hpp>

#include "record/lists/army_list_builder.h"

namespace umpire::record {

// Adds the units of a BattleScribe or New Recruit roster.
void ReadRoster(const pugi::xml_document& document, const ImportOptions& options,
                ArmyListBuilder& list);

}  // namespace umpire::record
