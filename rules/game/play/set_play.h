// Actions under a rule set.
#pragma once

#include "rules/game/model/action.h"
#include "rules/game/play/ruling_context.h"

namespace umpire::play {

// Returns false for an action that is the same in every game, and is still to be judged. Throws
// InputError for one that only the first game has.
[[nodiscard]] bool JudgeUnderSet(RulingContext& context, const Action& action);

// Gives the objectives to whoever now holds them.
void SettleAfterAction(RulingContext& context);

// For the ruling on the game itself.
void NoteWhatIsNotChecked(RulingContext& context);

}  // namespace umpire::play
