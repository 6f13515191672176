// The parts of a game file that choose and bend its rules: the rule set, waived findings, zones and
// objectives.
#pragma once

#include "record/game/parse_context.h"

namespace umpire::record {

// `fields` are those of `rules`.
void ReadRuleSetChoice(const yaml::Fields& fields, GameParseContext& context);
void ReadTreatments(const yaml::Value& value, HouseRules& rules);

// `fields` are those of the whole file. Also refuses what the game's rules have no use for.
void ReadZonesAndObjectives(const yaml::Fields& fields, GameParseContext& context);

}  // namespace umpire::record
