#pragma once

#include <compare>
#include <optional>

#include "rules/vocabulary/ids.h"

namespace umpire::session {

// Whose eyes a view is for, and who makes a request.
struct Viewer {
  std::optional<PlayerId> player;  // None for a screen that both sides can see.
  bool is_remote =
      false;  // A phone, which has only its player's rights; or with none, only watches.
  auto operator<=>(const Viewer&) const = default;
};

constexpr Viewer kSharedScreen{};

}  // namespace umpire::session
