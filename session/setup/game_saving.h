// Putting a game on disk without ever losing what was there. All of this waits on the disk.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "rules/game/model/game.h"

namespace umpire::session {

// A game file, as it was when it was last read or written.
struct SavedGame {
  std::filesystem::path file;
  Game game;
  bool has_comments = false;          // They are not part of the game, so saving drops them.
  std::vector<std::string> warnings;  // From reading it: a length that seems to lack its unit.
};

// Throws InputError as ReadGame does.
[[nodiscard]] SavedGame OpenGame(const std::filesystem::path& file);

struct SaveResult {
  SavedGame saved;
  std::filesystem::path old_text;  // Where what the file held before now is, if it was kept.
};

// Writes `game` to `file`, unless that is `before`'s file and nothing has changed. Whatever the
// file holds is first copied to a new one beside it, unless it is only `before` as Umpire writes
// it. Throws InputError, and writes nothing, if the game is not valid or the file is of another
// kind.
[[nodiscard]] SaveResult SaveOver(const std::filesystem::path& file, const Game& game,
                                  const SavedGame& before);

// The same, to a file in `folder` that is named after the game and is not yet there.
[[nodiscard]] SaveResult SaveAsNew(const std::filesystem::path& folder, const Game& game);

// A title as part of a file's name: "elm-ford". It is "game" if nothing else is left.
[[nodiscard]] std::string FileStem(std::string_view title);

// Writes a new file, with a number after the stem if need be: "elm-ford-2.yaml". Returns its path.
std::filesystem::path WriteUnderFreeName(const std::filesystem::path& wanted,
                                         std::string_view bytes);

// Writes it beside `file`, as NAME-old, and returns where.
std::filesystem::path KeepOldText(const std::filesystem::path& file, std::string_view text);

}  // namespace umpire::session
