// The key `march`.
#pragma once

#include "record/game/parse_context.h"

namespace umpire::record {

void ReadMarch(const yaml::Value& value, GameParseContext& context);

}  // namespace umpire::record
