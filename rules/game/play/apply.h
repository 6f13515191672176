// The rules as one pure function: state + action gives state + ruling.
#pragma once

#include "rules/game/model/action.h"
#include "rules/game/model/dice.h"
#include "rules/game/model/state.h"
#include "rules/rulings/ruling.h"

namespace umpire {

struct AppliedAction {
  MatchState state;
  Ruling ruling;  // Its step and time are left for the caller.
};

// The state before any action.
[[nodiscard]] MatchState InitialState(const Game& game);

// A die that the action lacks counts as a 1. With `imposed`, the action has the effects that it
// would have with that verdict, though the ruling keeps its own. Throws InputError for an action
// that makes no sense.
[[nodiscard]] AppliedAction Apply(const Game& game, MatchState state, const Action& action,
                                  std::optional<Verdict> imposed = std::nullopt);

// Rolls every die that the action could need, whatever the state: a correction may change that.
void RollMissingDice(const Game& game, Action& action, const DiceSource& dice);

// Step 0: whether the game itself is set up lawfully.
[[nodiscard]] Ruling RuleOnGame(const Game& game);

}  // namespace umpire
