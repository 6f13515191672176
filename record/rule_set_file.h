// Rule-set files, and those that are built into the program. docs/rule-sets.md describes them.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "record/diagnostics.h"
#include "rules/game/model/rule_set.h"

namespace umpire::record {

// Throws InputError with every fault in the file, as ParseGame does. `source` is left empty.
[[nodiscard]] RuleSet ParseRuleSet(std::string_view bytes, std::string_view name,
                                   const WarningSink& warn = {});

// Each one's `source` is its name.
[[nodiscard]] const std::vector<RuleSet>& ShippedSets();
// Null if there is none of that name.
[[nodiscard]] const RuleSet* FindShippedSet(std::string_view name);
// "there is no rule set 'squad'. Did you mean 'squads'?"
[[nodiscard]] std::string NoSuchSet(std::string_view name);

// The text of each, by the name of its file.
[[nodiscard]] const std::map<std::string_view, std::string_view>& ShippedSetFiles();

}  // namespace umpire::record
