// The lengths, allowances and gap tests in which a rule set speaks.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "record/yaml/value.h"
#include "rules/game/model/rule_set.h"

namespace umpire::record {

// `6 in`, or `3 bw`. Throws InputError, as ParseLength does.
[[nodiscard]] GameLength ParseGameLength(std::string_view typed,
                                         DisplayUnit bare = DisplayUnit::kMillimetres);
[[nodiscard]] std::string FormatGameLength(GameLength length, DisplayUnit unit);

[[nodiscard]] std::optional<GameLength> ReadGameLength(const yaml::Value& value);
// One length for every type, or a map of them.
[[nodiscard]] MovesByType ReadMovesByType(const yaml::Value& value);
[[nodiscard]] Allowance ReadAllowance(const yaml::Value& value);

[[nodiscard]] std::vector<GapTest> ReadGapTests(const yaml::Value& value);
[[nodiscard]] SetNote ReadSetNote(const yaml::Value& value);

}  // namespace umpire::record
