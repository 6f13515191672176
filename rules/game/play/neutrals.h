// When the neutrals enter, and which side they join (N1 to N3, N6, N7).
#pragma once

#include "rules/game/play/ruling_context.h"

namespace umpire::play {

void Judge(RulingContext& context, const action::NeutralEntry& entry);
void Judge(RulingContext& context, const action::AlignNeutrals& align);
void Judge(RulingContext& context, const action::Treaty& treaty);
void Judge(RulingContext& context, const action::Melee& melee);
void CheckNeutralStrength(RulingContext& context);
// Gives the round of entry.
int RollNeutralEntry(RulingContext& context, const std::optional<Die>& die);
// Joins any neutral that was waiting for the baton to be where it now is.
void JoinWaitingNeutrals(RulingContext& context);
[[nodiscard]] bool NeutralsUseDice(const Game& game);
[[nodiscard]] std::string AlignmentDueInWords(const Game& game);

}  // namespace umpire::play
