// A form for every action.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "overlay/frame/table_canvas.h"
#include "overlay/match/match_context.h"
#include "overlay/match/trial.h"

namespace umpire::overlay {

// The fields that forms share. A form may take a click on the table as a point or as a unit.
class Form {
 public:
  Form(const Game& of, const MatchState& at) : game(of), state(at) {}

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

  const Game& game;
  const MatchState& state;  // Just before the action.
  std::optional<TablePoint> click, right_click;
  std::optional<UnitId> clicked_unit;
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

// "Pass the baton".
[[nodiscard]] std::string TitleOf(const Action& action);

void FillIn(Form& form, Action& action);

// The form of the workspace's draft. It stands beside the table, and so never blocks play.
class FormPanel {
 public:
  // Takes the table's clicks, and shows there what the action would do.
  void UseTable(const MatchContext& context, TableCanvas& canvas);
  void Draw(const MatchContext& context);

 private:
  const MatchState& StateBefore(const MatchContext& context);
  void DrawForecast(const MatchContext& context, Form& form);

  std::optional<TablePoint> click_, right_click_;
  std::optional<UnitId> clicked_unit_;
  std::optional<Situation> past_;
  Trial trial_;
  std::size_t tried_kind_ = 0;
};

}  // namespace umpire::overlay
