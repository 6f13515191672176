// The keys for who plays, and how: `sides`, `neutrals` and `rules`.
#pragma once

#include "record/game/parse_context.h"

namespace umpire::record {

void ReadSides(const yaml::Value& value, GameParseContext& context);
void ReadNeutrals(const yaml::Value& value, GameParseContext& context);
void ReadHouseRules(const yaml::Value& value, GameParseContext& context);

}  // namespace umpire::record
