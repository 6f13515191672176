// What an action would be ruled, if it were done now.
#pragma once

#include <optional>
#include <string>

#include "session/view/situation.h"

namespace umpire::session {

struct RulingPreview {
  std::optional<Ruling> ruling;
  std::string refusal;  // Why it cannot be done at all, when there is no ruling.
};

// False if the ruling would give away a distance that may not be measured yet, or what a march turn
// would uncover.
[[nodiscard]] bool MayBePreviewed(const Situation& now, const Action& action);

// It may be slow.
[[nodiscard]] RulingPreview PreviewRuling(const History& history, const Action& action);

}  // namespace umpire::session
