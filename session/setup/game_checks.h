// What is amiss with a game that is being set up, in sentences for a player.
#pragma once

#include <string>
#include <vector>

#include "rules/game/model/game.h"

namespace umpire::session {

// What its file would be refused for. A game with any of these cannot be saved.
[[nodiscard]] std::vector<std::string> ValidationErrors(const Game& game);

// For a game with no errors: the ruling on it, and whatever a camera could not follow.
[[nodiscard]] std::vector<std::string> PlayabilityWarnings(const Game& game, bool has_camera);

}  // namespace umpire::session
