// An army in a file of its own, with the markers that were printed for it. See docs/army-lists.md.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "record/army_list.h"
#include "record/diagnostics.h"
#include "record/output_file.h"

namespace umpire::record {

// By its name: .army, or YAML that begins with the key `army`.
[[nodiscard]] bool IsArmyFile(const std::filesystem::path& file);
[[nodiscard]] OutputKind ArmyFileKind();

// A game with no table, whose title is the army's name and whose units are the army. Throws
// InputError as ParseGame does.
[[nodiscard]] Game ReadArmy(const std::filesystem::path& file, const WarningSink& warn = {});

// The owner's units, less what belongs to this one game: their players and their arrival.
[[nodiscard]] std::string ArmyToYaml(const Game& game, Owner owner, const std::string& name);

// Each base is given the marker size and the error that were the army's.
[[nodiscard]] ArmyList ListOfArmy(const Game& army);

}  // namespace umpire::record
