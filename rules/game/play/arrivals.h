// Reserves that come to an entry point, or divert to another (D5, D6).
#pragma once

#include "rules/game/play/ruling_context.h"

namespace umpire::play {

void Judge(RulingContext& context, const action::Arrive& arrive);
void Judge(RulingContext& context, const action::Divert& divert);

// Where the unit has arrived or is due: by the march, the umpire's word, the game
// file, or its neutral's road.
[[nodiscard]] std::optional<Arrival> ArrivalOf(const Game& game, const MatchState& state,
                                               UnitId unit);

// Adds `not-arrived`, if that holds, and gives whether it has arrived.
bool CheckArrived(RulingContext& context, UnitId unit);

// Adds `wrong-entry` if the entry point belongs to the unit's enemy.
void CheckEntryIsOpen(RulingContext& context, UnitId unit, EntryId entry);

}  // namespace umpire::play
