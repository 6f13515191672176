// Army lists from other programs: a spreadsheet's CSV, and BattleScribe or New Recruit rosters.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/game.h"

namespace umpire::record {

struct ArmyList {
  // Their names differ from each other. Each has at least one base, with no marker unless the list
  // gives one. The caller sets `owner`.
  std::vector<Unit> units;
  std::vector<std::string> warnings;  // What was assumed or left out, for showing to the player.
};

// `base` is for units whose base the list does not give; without it they get 60 x 40 mm, and a
// warning. The kind of list is told from its contents. Throws InputError with every fault.
[[nodiscard]] ArmyList ImportArmyList(const std::filesystem::path& file,
                                      const std::optional<Base>& base);
[[nodiscard]] ArmyList ParseArmyList(std::string_view bytes, std::string_view name,
                                     const std::optional<Base>& base);

}  // namespace umpire::record
