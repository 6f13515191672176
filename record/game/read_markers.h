// The keys `markers` and `tokens`.
#pragma once

#include "record/game/parse_context.h"

namespace umpire::record {

void ReadMarkerSettings(const yaml::Value& value, GameParseContext& context);
void ReadTokens(const yaml::Value& value, GameParseContext& context);

}  // namespace umpire::record
