#include "rules/interpreter/losses.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "rules/game/queries/command.h"
#include "rules/history/history.h"
#include "rules/interpreter/late_sighting.h"
#include "rules/table/measure.h"

namespace umpire {
namespace {

// No list of bases means all of them.
bool NamesBase(const std::vector<std::size_t>& bases, std::size_t base) {
  return bases.empty() || std::ranges::count(bases, base) > 0;
}

bool TakesOff(const Action& action, BaseRef base) {
  const auto names_unit = [&](const std::vector<UnitId>& units) {
    return std::ranges::count(units, base.unit) > 0;
  };
  const auto is_casualty = [&](const action::Casualty& casualty) {
    return casualty.unit == base.unit && NamesBase(casualty.bases, base.base);
  };
  if (const auto* remove = std::get_if<action::Remove>(&action))
    return names_unit(remove->units) && NamesBase(remove->bases, base.base);
  if (const auto* retire = std::get_if<action::Retire>(&action)) return names_unit(retire->units);
  const auto* fire = std::get_if<action::Fire>(&action);
  return fire != nullptr && std::ranges::any_of(fire->casualties, is_casualty);
}

}  // namespace

bool IsWholeUnit(const Game& game, const MatchState& state, UnitId unit,
                 const std::vector<std::size_t>& bases) {
  return std::ranges::all_of(state.units[unit].poses, [&](const PlacedBase& placed) {
    return NamesBase(bases, placed.base) || game.units[unit].bases[placed.base].markers.empty();
  });
}

Action ExplainLoss(const Game& game, const MatchState& state, UnitId unit,
                   const std::vector<std::size_t>& bases, const std::vector<Impact>& impacts) {
  const UnitState& standing = state.units[unit];
  const UnitAt place{unit, standing.poses};
  const std::vector<action::Casualty> casualties{{.unit = unit, .bases = bases}};
  for (const auto& [token, at] : std::views::reverse(impacts)) {
    if (GapBetween(game, place, at).length <= token.radius + game.rules.tolerance) {
      return action::Fire{
          .by = token.side, .at = at, .radius = token.radius, .casualties = casualties};
    }
  }
  if (!standing.side) {
    const auto firer = SideOf(game, state, state.baton.value_or(FirstPlayer(game)));
    return action::Fire{.by = firer.value_or(SideId{0}),
                        .at = standing.poses.front().pose.at,
                        .casualties = casualties,
                        .firer_assumed = true};
  }
  if (bases.empty() && state.owed[*standing.side] > Points{0}) {
    return action::Retire{.side = *standing.side, .units = {unit}, .assumed = true};
  }
  return action::Remove{.units = {unit}, .bases = bases};
}

std::optional<StepNumber> StepThatTookOff(const History& history, BaseRef base) {
  // The earliest, since a later removal of the whole unit names every base.
  for (const StepNumber step : history.PlayOrder()) {
    if (history.StepAt(step).origin == Origin::kCamera && TakesOff(*history.ActionAt(step), base)) {
      return step;
    }
  }
  return std::nullopt;
}

std::optional<correction::Change> NextLossToReinterpret(const History& history) {
  for (const StepNumber step : history.PlayOrder()) {
    if (history.StepAt(step).origin != Origin::kCamera) continue;
    const Action& was = *history.ActionAt(step);
    const auto* retire = std::get_if<action::Retire>(&was);
    const auto* remove = std::get_if<action::Remove>(&was);
    if (!(retire && retire->assumed) && !(remove && remove->bases.empty())) continue;
    const UnitId unit = (retire ? retire->units : remove->units).front();
    const MatchState before = StateBefore(history, step);
    if (!before.units[unit].side || before.units[unit].poses.empty()) continue;
    Action now = ExplainLoss(history.GetGame(), before, unit, {}, {});
    if (now.index() != was.index()) return correction::Change{step, std::move(now)};
  }
  return std::nullopt;
}

Command UndoOrStrike(const History& history, StepNumber step) {
  if (history.NextToUndo() == step) return correction::Undo{};
  return correction::Strike{step};
}

}  // namespace umpire
