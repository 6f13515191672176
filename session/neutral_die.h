// The die that the players threw for the neutrals' round of entry, which no camera reads.
#pragma once

#include <optional>

#include "rules/history/history.h"

namespace umpire::session {

// The step that rolled it: a `neutral_entry`, or else the `start`.
[[nodiscard]] std::optional<StepNumber> FindNeutralEntryRoll(const History& history);

// A timed step that makes `face` the roll: the roll itself, or a change to the one that was made.
// Nullopt if it is that already. Throws InputError if the game has no such die.
[[nodiscard]] std::optional<Step> StepForNeutralDie(const History& history, int face);

}  // namespace umpire::session
