// What the players must see to themselves.
#pragma once

#include <string>
#include <vector>

#include "rules/game/model/state.h"

namespace umpire {

// What is left to the players in the present phase, and any die or debt that is due: a sentence
// each, the most pressing first.
[[nodiscard]] std::vector<std::string> Reminders(const Game& game, const MatchState& state);

}  // namespace umpire
