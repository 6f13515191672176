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

}  // namespace umpire::play
