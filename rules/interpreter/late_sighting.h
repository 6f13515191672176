// A piece is sometimes read only well after it was put down. These find where in the play that
// belongs, so that nobody is faulted for what the camera was slow to see.
#pragma once

#include <optional>

#include "rules/game/model/action.h"
#include "rules/game/model/state.h"

namespace umpire {

class History;

// The first step in the order of play that came at or after `since`, and after the last that placed
// `unit`. It is no earlier than the start of the game.
[[nodiscard]] std::optional<StepNumber> FirstStepSince(const History& history, Seconds since,
                                                       std::optional<UnitId> unit);

// In the play as it has been corrected. The step must stand.
[[nodiscard]] MatchState StateBefore(const History& history, StepNumber step);

// The history with one more step. Nullopt if that step makes no sense.
[[nodiscard]] std::optional<History> Supposing(History history, Command command);

// How many faults stand in the whole play.
[[nodiscard]] std::size_t CountFaults(const History& history);

// `earlier`, unless that would leave more faults in the play than `now` does.
[[nodiscard]] Command WithBenefitOfDoubt(const History& history, const correction::Insert& earlier,
                                         const Action& now);

}  // namespace umpire
