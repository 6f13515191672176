// What a player may do from a phone. The shared screen may do anything.
#pragma once

#include <string>

#include "rules/history/history.h"
#include "session/request.h"

namespace umpire::session {

// In a sentence for that player. Empty if he may.
[[nodiscard]] std::string WhyNotAllowed(const History& history, Viewer by,
                                        const MatchRequest& request);

// The action with `face` in place of the one die that the program rolled for it. Nullopt if it has
// no such die.
[[nodiscard]] std::optional<Action> WithOwnDie(const Ruling& ruling, Action action, int face);

}  // namespace umpire::session
