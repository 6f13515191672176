// Notes on what the rules allow, and players seldom mean (R1).
#pragma once

#include "rules/game/model/action.h"
#include "rules/game/play/ruling_context.h"

namespace umpire::play {

void NoteMeleeOutOfContact(RulingContext& context, const action::Melee& melee);
void NoteFireBeyondRange(RulingContext& context, const action::Fire& fire);
// Of a unit that has just been put down.
void NoteFriendsUnder(RulingContext& context, UnitId unit, Millimetres plus_minus);

}  // namespace umpire::play
