// The key `units`.
#pragma once

#include "record/game/parse_context.h"

namespace umpire::record {

void ReadUnits(const yaml::Value& value, GameParseContext& context);

}  // namespace umpire::record
