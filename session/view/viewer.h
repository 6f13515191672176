#pragma once

#include <compare>
#include <optional>

#include "rules/vocabulary/ids.h"

namespace umpire::session {

// Whose eyes a view is for, and who makes a request.
struct Viewer {
  std::optional<PlayerId> player;  // None for a screen that both sides can see.
  auto operator<=>(const Viewer&) const = default;
};

constexpr Viewer kSharedScreen{};

}  // namespace umpire::session
