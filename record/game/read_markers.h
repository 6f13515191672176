// The keys `markers` and `tokens`.
#pragma once

#include "record/game/parse_context.h"

namespace umpire::record {

void ReadMarkerSettings(const yaml::Value& value, GameParseContext& context);
void ReadTokens(const yaml::Value& value, GameParseContext& context);

// For a file that names no family, once all its markers are read: the usual one, or if that has too
// few, the largest of its kind, which begins with the same patterns.
void ChooseMarkerFamily(GameParseContext& context);

}  // namespace umpire::record
