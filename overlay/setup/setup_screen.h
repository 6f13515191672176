// The guided set-up, which also edits a game that was saved.
#pragma once

#include <memory>

#include "overlay/setup/desk.h"
#include "session/setup/game_saving.h"

namespace umpire::overlay::setup {

struct SetupStart {
  Game game;
  SavedGame saved;  // What counts as unchanged. A game that has a file opens at the last step.
  Rig rig;
  std::filesystem::path folder;      // For a game that has no file yet.
  std::filesystem::path spare_copy;  // Holds the game for as long as it is unsaved.
};

[[nodiscard]] std::unique_ptr<Screen> MakeSetupScreen(Desk& desk, SetupStart start);

}  // namespace umpire::overlay::setup
