// Army lists from other programs: CSV, workbooks, and BattleScribe or New Recruit rosters.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/game/model/game.h"

namespace umpire::record {

struct ArmyList {
  // Their names differ from each other. Each has at least one base, with no marker unless the list
  // gives one. The caller sets `owner`.
  std::vector<Unit> units;
  std::vector<std::string> warnings;  // What was assumed or left out, for showing to the player.
  // Of an army file: the family in which its markers are already printed. Otherwise empty.
  std::string printed_in;
};

struct ImportOptions {
  std::string side;             // Which to take, from a spreadsheet that lists several.
  bool base_per_model = false;  // Otherwise a roster's unit gets one base.
  std::string sheet;            // Of a workbook. If it is empty, the likeliest is taken.
  std::string encoding;         // Of a text file that is not Unicode: "windows-1250".
};

// `base` is for units whose base the list does not give; without it they get 60 x 40 mm, and a
// warning. The kind of list is told from its contents. Throws InputError with every fault.
[[nodiscard]] ArmyList ImportArmyList(const std::filesystem::path& file,
                                      const std::optional<Base>& base,
                                      const ImportOptions& options = {});
[[nodiscard]] ArmyList ParseArmyList(std::string_view bytes, std::string_view name,
                                     const std::optional<Base>& base,
                                     const ImportOptions& options = {});

// Gives `base` a marker of the default size, on a tab just behind it.
void AddMarkerTab(Base& base, MarkerId marker);

}  // namespace umpire::record
