// The words of the actions file, which its reader and its writer share.
#pragma once

#include "record/yaml/value.h"
#include "rules/game/model/action.h"

namespace umpire::record {

constexpr yaml::EnumWords<Strength, 6> kStrengthWords{
    {"very_strong", "strong", "average", "weak", "very_weak", "absurd"}};
constexpr yaml::EnumWords<Verdict, 3> kVerdictWords{{"legal", "close", "illegal"}};
constexpr yaml::EnumWords<Origin, 2> kOriginWords{{"typed", "camera"}};

}  // namespace umpire::record
