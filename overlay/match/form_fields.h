#pragma once

#include <optional>
#include <string>
#include <vector>

#include "overlay/match/match_context.h"

namespace umpire::overlay {

// The fields that forms share. A form may take a click on the table as a point or as a unit.
class Form {
 public:
  explicit Form(const Situation& before) : now(before), game(now.game), state(now.state) {}

  // Picks one of a list of the game's named things.
  template <typename Kind>
  bool Pick(std::string_view label, Id<Kind>& id, const IdVector<Kind>& all) {
    return PickName(label, id.index, NamesOf(all));
  }

  // The same, with a first option that stands for none.
  template <typename Kind>
  void Pick(std::string_view label, std::optional<Id<Kind>>& id, const IdVector<Kind>& all,
            const std::string& none) {
    std::vector<std::string> names = NamesOf(all);
    names.insert(names.begin(), none);
    std::size_t index = id ? id->index + 1 : 0;
    if (!PickName(label, index, names)) return;
    id = index == 0 ? std::nullopt : std::optional(Id<Kind>{index - 1});
  }

  // With `needed`, the list may not be empty, and a click on the table adds to it.
  void Units(std::string_view label, std::vector<UnitId>& units, bool needed);
  // Which of a unit's bases; none stands for the whole unit.
  void Bases(UnitId unit, std::vector<std::size_t>& bases);
  bool Point(std::string_view label, TablePoint& point);
  void Where(UnitId& unit, Placement& placement);
  // Typed in, or left for the program to roll.
  void OneDie(std::string_view label, std::optional<Die>& die);
  void ChanceFields(action::Chance& chance);

  const Situation& now;  // Just before the action.
  const Game& game;
  const MatchState& state;
  std::optional<TablePoint> click, right_click;
  std::optional<UnitId> clicked_unit;
  std::vector<PlayerId> on_phones;
  std::string missing;  // Why it cannot be done yet.

 private:
  template <typename Kind>
  static std::vector<std::string> NamesOf(const IdVector<Kind>& all) {
    std::vector<std::string> names;
    for (const Kind& item : all) names.push_back(item.name);
    return names;
  }

  static bool PickName(std::string_view label, std::size_t& index,
                       const std::vector<std::string>& names);
};

}  // namespace umpire::overlay
