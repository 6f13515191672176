// When each step of a match took effect.
#pragma once

#include <optional>
#include <vector>

#include "rules/game/model/action.h"

namespace umpire {
class History;
}

namespace umpire::session {

// When a step that still stands took effect.
struct Moment {
  StepNumber step = 0;
  Seconds time;
};

// The standing steps in play order. An inserted step has the time of the one that it went in
// before, and steps with no time are set a little apart, so that a typed game can be replayed.
[[nodiscard]] std::vector<Moment> TimelineOf(const History& history);

// The last step at or before `time`, or 0. Among steps of one time, `preferred` is kept to.
[[nodiscard]] StepNumber StepShownAt(const std::vector<Moment>& timeline, Seconds time,
                                     std::optional<StepNumber> preferred = {});

}  // namespace umpire::session
