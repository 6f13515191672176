#include "overlay/match/situation.h"

#include <algorithm>
#include <ranges>

#include "rules/game/play/reminders.h"
#include "rules/game/queries/command.h"
#include "rules/table/measure.h"

namespace umpire::overlay {

Situation::Situation(std::shared_ptr<const History> whole, std::optional<StepNumber> shown_step)
    : history(std::move(whole)),
      game(history->GetGame()),
      shown(shown_step),
      state(shown ? history->CorrectedStateAfter(*shown) : history->State()),
      steps(history->PlayOrder()),
      reminders(Reminders(game, state)) {
  if (shown) {
    auto later = std::ranges::find(steps, *shown);
    later = later == steps.end() ? steps.begin() : later + 1;
    if (later != steps.end()) upcoming = *later;
    steps.erase(later, steps.end());
  }
  round_begins = std::min(OpeningOfRound(*history, state.round), steps.size());
  for (const UnitId unit : state.units.Ids()) {
    const UnitState& now = state.units[unit];
    if (now.poses.empty() || !now.move || !(now.move->illegal || now.move->in_doubt)) continue;
    const Ruling* ruling = LastPlacing(unit);
    if (ruling != nullptr && ruling->verdict != Verdict::kLegal) faults.push_back(ruling->step);
  }
  std::ranges::sort(faults);
}

const Ruling* Situation::LastPlacing(UnitId unit) const {
  for (const StepNumber step : std::views::reverse(steps)) {
    const Ruling& ruling = history->RulingAt(step);
    if (ruling.unit == unit && ruling.pose) return &ruling;
  }
  return nullptr;
}

std::optional<UnitId> Situation::UnitNear(TablePoint point, Millimetres reach) const {
  std::optional<UnitId> nearest;
  for (const UnitId unit : state.units.Ids()) {
    const UnitPoses& poses = state.units[unit].poses;
    if (poses.empty()) continue;
    const Millimetres gap = GapBetween(game, UnitAt{unit, poses}, point).length;
    if (gap > reach) continue;
    reach = gap;
    nearest = unit;
  }
  return nearest;
}

Owner Situation::AllegianceOf(UnitId unit) const {
  if (const std::optional<SideId> side = state.units[unit].side) return *side;
  return game.units[unit].owner;
}

std::optional<SideId> Situation::SideToMove() const {
  return state.baton ? SideOf(game, state, *state.baton) : std::nullopt;
}

std::size_t OpeningOfRound(const History& history, int round) {
  const std::vector<StepNumber>& order = history.PlayOrder();
  const auto earlier = [&](StepNumber step) {
    return history.CorrectedStateAfter(step).round < round;
  };
  return std::ranges::partition_point(order, earlier) - order.begin();
}

}  // namespace umpire::overlay
