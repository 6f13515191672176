// The keys for the table and what is fixed on it: `table`, `entry_points` and `terrain`.
#pragma once

#include "record/game/parse_context.h"

namespace umpire::record {

void ReadTable(const yaml::Value& value, GameParseContext& context);
void ReadEntryPoints(const yaml::Value& value, GameParseContext& context);
void ReadTerrain(const yaml::Value& value, GameParseContext& context);

}  // namespace umpire::record
