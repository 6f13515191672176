#pragma once

#include "rules/history/history.h"

namespace umpire {

// The correction that makes the last move or deployment an unjudged `place` at the same spot.
// Throws InputError if there has been none.
[[nodiscard]] correction::Change LastMoveAsPlacing(const History& history);

}  // namespace umpire
