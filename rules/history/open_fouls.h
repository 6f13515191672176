// The fouls that the players have still to deal with.
#pragma once

#include <vector>

#include "rules/history/history.h"

namespace umpire {

// The illegal moves and deployments among `steps`, a first part of the order of play, that have
// been neither put right nor allowed, and whose units are still on the table in `state`.
[[nodiscard]] std::vector<StepNumber> OpenFouls(const History& history,
                                                const std::vector<StepNumber>& steps,
                                                const MatchState& state);

}  // namespace umpire
