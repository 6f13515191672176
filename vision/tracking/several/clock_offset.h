// Finds how far apart two recordings were started, from pieces that both show put down in one
// place.
#pragma once

#include <optional>
#include <span>

#include "vision/tracking/event_places.h"

namespace umpire::vision {

struct PutDown {
  MarkerId piece;
  TablePoint at;
  Seconds time;
  bool is_token = false;  // The baton comes back to one place again and again.
};

// What to add to the times of `other` to make those of `known`. Until both recordings are over, it
// takes more than one piece to settle it. Returns nullopt if nothing does.
[[nodiscard]] std::optional<Seconds> ClockOffset(std::span<const PutDown> known,
                                                 std::span<const PutDown> other, bool are_over);

}  // namespace umpire::vision
