// Fields and layout that the pages of the set-up share.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "overlay/toolkit/fields.h"
#include "overlay/toolkit/widgets.h"

namespace umpire::overlay::setup {

// The width of the form beside a picture or a map.
[[nodiscard]] float FormWidth();

// A small heading, with space above it unless it comes first.
void SectionHeading(std::string_view title);

// A line of a summary: a label, and words beside it.
void SummaryRow(std::string_view label, std::string_view words);

// Draws nothing for no text. Returns whether it was dismissed.
bool DismissableBanner(Tone tone, std::string_view text);

// Takes only a name that CheckedName allows. `taken` is asked only while one is typed.
bool NameField(std::string_view label, std::string& name,
               const std::function<std::vector<std::string>()>& taken);

// The number of a marker of `game`, in a copy. One that another has is refused.
void MarkerField(std::string_view label, const Game& game, MarkerId& marker);

// Left empty, it has no value, and shows the unit that a bare number would be in.
bool OptionalLengthField(std::string_view label, std::optional<Millimetres>& length,
                         DisplayUnit display, Millimetres least);

bool DisplayUnitField(DisplayUnit& display);

// `words` are in the order of the enum.
template <typename Enum>
bool EnumSegments(std::string_view label, Enum& value, const std::vector<std::string>& words) {
  auto chosen = static_cast<std::size_t>(value);
  const bool changed = SegmentedControl(label, chosen, words);
  value = static_cast<Enum>(chosen);
  return changed;
}

// One of `among` by its name in `all`; or none, if there are words for that.
template <typename Kind>
bool IdChoice(std::string_view label, std::optional<Id<Kind>>& id, const IdVector<Kind>& all,
              const std::vector<Id<Kind>>& among, std::string_view none = {}) {
  std::vector<std::string> names;
  if (!none.empty()) names.emplace_back(none);
  const std::size_t first = names.size();
  std::size_t chosen = first > 0 ? 0 : among.size();
  for (const Id<Kind> each : among) {
    if (each == id) chosen = names.size();
    names.push_back(all[each].name);
  }
  if (!Choice(label, chosen, names)) return false;
  id = chosen < first ? std::nullopt : std::optional(among[chosen - first]);
  return true;
}

// A table with a row of headings, until the end of the scope. Fill it only if it is shown.
class Grid {
 public:
  struct Column {
    const char* heading;
    float width = 0;  // As given to Px. 0 shares what is left.
  };

  // With a `height`, which is as for a Panel, the rows scroll under the headings.
  Grid(const char* id, const std::vector<Column>& columns, float height = 0);
  ~Grid();
  Grid(const Grid&) = delete;
  Grid& operator=(const Grid&) = delete;
  explicit operator bool() const { return shown_; }

 private:
  bool shown_;
};

// The × at the end of a row.
bool RemoveButton();

}  // namespace umpire::overlay::setup
