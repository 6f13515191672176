// The game file. docs/files.md describes it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "record/diagnostics.h"
#include "record/game/marker_families.h"
#include "rules/game/model/game.h"

namespace umpire::record {

// Both throw InputError with every fault in the file, one to a line: "NAME:LINE: cause. Remedy."
// `bytes` may be in any encoding that a text editor saves. `warn` hears of what was assumed, such
// as a code page, and of lengths that seem to lack their unit.
[[nodiscard]] Game ReadGame(const std::filesystem::path& file, const WarningSink& warn = {});
[[nodiscard]] Game ParseGame(std::string_view bytes, std::string_view name,
                             const WarningSink& warn = {});

// The file's own text, as UTF-8, for keeping in a match. Throws InputError if it is not text.
[[nodiscard]] std::string ReadGameText(const std::filesystem::path& file,
                                       const WarningSink& warn = {});

// Leaves out whatever has its default value. A game that was read from a file reads back equal.
// Any game whose ids are in range can be written, so ParseGame(GameToYaml(game), ...) checks one
// that was made some other way.
[[nodiscard]] std::string GameToYaml(const Game& game);
// The same, for a game file: it names its rule set, and keeps no copy of it.
[[nodiscard]] std::string GameFileText(Game game);

// Only the `units:` of GameToYaml.
[[nodiscard]] std::string UnitsToYaml(const Game& game);

// Writes as WriteSafely does. Throws InputError, and writes nothing, if the game is not valid.
void SaveGame(const std::filesystem::path& file, const Game& game);

}  // namespace umpire::record
