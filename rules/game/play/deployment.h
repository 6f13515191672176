// Where a unit may come onto the table (D1 to D6).
#pragma once

#include "rules/game/play/ruling_context.h"

namespace umpire::play {

struct Deployment {
  UnitId unit;
  UnitPoses poses;
  std::optional<EntryId> entry;  // If one was named.
  bool fortified = false;
  Millimetres plus_minus;
};

// Adds the findings, notes and summary to the ruling. It does not change the state.
void JudgeDeployment(RulingContext& context, const Deployment& deployment);

// In arrivals.cpp. Where the unit has arrived or is due: by the march, the umpire's word, the game
// file, or its neutral's road.
[[nodiscard]] std::optional<Arrival> ArrivalOf(const Game& game, const MatchState& state,
                                               UnitId unit);

// Adds `not-arrived`, if that holds, and gives whether it has arrived.
bool CheckArrived(RulingContext& context, UnitId unit);

// Adds `wrong-entry` if the entry point belongs to the unit's enemy.
void CheckEntryIsOpen(RulingContext& context, UnitId unit, EntryId entry);

}  // namespace umpire::play
