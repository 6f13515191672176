// What adding to a game's lists, and taking from them, have in common.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/vocabulary/ids.h"

namespace umpire::session {

template <typename Kind>
[[nodiscard]] std::vector<std::string> NamesOf(const IdVector<Kind>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Kind& item : items) names.push_back(item.name);
  return names;
}

// Names are compared as the game file compares them.
[[nodiscard]] bool IsTaken(std::string_view name, const std::vector<std::string>& taken);

// `wanted` itself, else "wanted 2", and so on.
[[nodiscard]] std::string UniqueName(const std::string& wanted,
                                     const std::vector<std::string>& taken);

// "stem 1", else "stem 2", and so on.
[[nodiscard]] std::string NumberedName(const std::string& stem,
                                       const std::vector<std::string>& taken, int first = 1);

// What `typed` makes of the name `present`, which is one of `taken`. Throws InputError if it is
// empty, too long, or another's.
[[nodiscard]] std::string CheckedName(std::string_view typed, std::string_view present,
                                      const std::vector<std::string>& taken);

// Keeps an id true once `gone` has left its list.
template <typename Kind>
void AdjustIdAfterErase(Id<Kind>& id, Id<Kind> gone) {
  if (id > gone) --id.index;
}

// The same; and an id of the thing that went is cleared.
template <typename Kind>
void AdjustIdAfterErase(std::optional<Id<Kind>>& id, Id<Kind> gone) {
  if (id == gone) id.reset();
  if (id) AdjustIdAfterErase(*id, gone);
}

template <typename Item>
void EraseAt(std::vector<Item>& items, std::size_t index) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

}  // namespace umpire::session
