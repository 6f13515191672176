#pragma once

#include <optional>

#include "rules/vocabulary/units.h"

namespace umpire::session {

// What moves a session's time on: a camera, the wall clock, or a replay's playhead.
class MatchClock {
 public:
  virtual ~MatchClock() = default;
  [[nodiscard]] virtual Seconds Now() const = 0;
  // Stops its thread. Returns how far the sitting ran, or none in a replay, which is no sitting.
  virtual std::optional<Seconds> Stop() = 0;
};

}  // namespace umpire::session
