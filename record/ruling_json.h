// Rulings as JSON. docs/json.md describes the fields.
#pragma once

#include <string>
#include <vector>

#include "rules/game/model/action.h"

namespace umpire {
class History;
struct Game;
struct MatchState;
struct Ruling;
}  // namespace umpire

namespace umpire::record {

// The newest step's ruling and the state after it, as one line of JSON with no line end. With no
// steps yet, that is the ruling on the game. `changed` is from Appended: those earlier rulings are
// listed in `revised`.
[[nodiscard]] std::string LatestRulingJson(const History& history,
                                           const std::vector<StepNumber>& changed = {});

// The two parts of such a line: any ruling without its `state`, and a state by itself.
[[nodiscard]] std::string RulingJson(const Game& game, const MatchState& state,
                                     const Ruling& ruling);
[[nodiscard]] std::string StateJson(const Game& game, const MatchState& state);

}  // namespace umpire::record
