#include "session/view/situation.h"

#include <algorithm>
#include <ranges>

#include "rules/game/play/reminders.h"
#include "rules/game/queries/command.h"
#include "rules/history/history.h"
#include "rules/history/open_fouls.h"
#include "rules/table/measure.h"
#include "session/view/march_secrets.h"

namespace umpire::session {
namespace {

std::vector<LoggedStep> LogOf(const History& history) {
  std::vector<LoggedStep> log;
  log.reserve(history.LastStep() + 1);
  for (StepNumber step = 0; step <= history.LastStep(); ++step) {
    const Action* action = history.ActionAt(step);
    log.push_back({.ruling = history.RulingAt(step),
                   .action = action != nullptr ? std::optional(*action) : std::nullopt,
                   .stands = step == 0 || history.Stands(step)});
  }
  return log;
}

std::vector<StepNumber> StandingFaults(const Situation& now) {
  std::vector<StepNumber> faults;
  for (const UnitId id : now.state.units.Ids()) {
    const UnitState& unit = now.state.units[id];
    if (unit.poses.empty() || !unit.move || !(unit.move->illegal || unit.move->in_doubt)) continue;
    const Ruling* ruling = now.LastPlacing(id);
    if (ruling != nullptr && ruling->verdict != Verdict::kLegal) faults.push_back(ruling->step);
  }
  std::ranges::sort(faults);
  return faults;
}

Millimetres GapToUnit(const Situation& now, UnitId unit, TablePoint point) {
  return GapBetween(now.game, UnitAt{unit, now.state.units[unit].poses}, point).length;
}

}  // namespace

Situation SituationOf(const History& history, std::optional<StepNumber> shown, Viewer viewer) {
  Situation now{.game = history.GetGame(),
                .state = shown ? history.CorrectedStateAfter(*shown) : history.State(),
                .log = LogOf(history),
                .steps = history.PlayOrder(),
                .may_undo = history.NextToUndo().has_value()};
  if (shown) {
    auto later = std::ranges::find(now.steps, *shown);
    later = later == now.steps.end() ? now.steps.begin() : later + 1;
    if (later != now.steps.end()) now.upcoming = *later;
    now.steps.erase(later, now.steps.end());
  }
  now.round_begins = std::min(OpeningOfRound(history, now.state.round), now.steps.size());
  now.faults = StandingFaults(now);
  now.open_fouls = OpenFouls(history, now.steps, now.state);
  now.reminders = Reminders(now.game, now.state);
  now.marks = sets::StandingMarks(now.game, now.state);
  now.may_premeasure = now.game.rules.premeasuring || shown || now.state.phase == Phase::kEnded;
  now.to_march = CountersToMarch(now.game, now.state);
  for (const CounterId id : now.state.counters.Ids()) {
    now.counters.Add(
        {PublicFace(now.game, now.state, id), SteeringChoices(now.game, now.state, id)});
  }
  HideMarchSecrets(now, viewer);
  return now;
}

const Action* Situation::ActionAt(StepNumber step) const {
  const std::optional<Action>& action = log.at(step).action;
  return action ? &*action : nullptr;
}

const Ruling* Situation::LastPlacing(UnitId unit) const {
  for (const StepNumber step : std::views::reverse(steps)) {
    const Ruling& ruling = RulingAt(step);
    if (ruling.unit == unit && ruling.pose) return &ruling;
  }
  return nullptr;
}

std::vector<UnitId> Situation::UnitsWithin(TablePoint point, Millimetres reach) const {
  std::vector<UnitId> units = state.units.Ids();
  std::erase_if(units, [&](UnitId unit) {
    return state.units[unit].poses.empty() || GapToUnit(*this, unit, point) > reach;
  });
  return units;
}

// Of units that overlap, the last is drawn on top.
std::optional<UnitId> Situation::UnitNear(TablePoint point, Millimetres reach) const {
  const std::vector<UnitId> units = UnitsWithin(point, reach);
  if (units.empty()) return std::nullopt;
  return std::ranges::min(std::views::reverse(units), {},
                          [&](UnitId unit) { return GapToUnit(*this, unit, point); });
}

Owner Situation::AllegianceOf(UnitId unit) const {
  if (const std::optional<SideId> side = state.units[unit].side) return *side;
  return game.units[unit].owner;
}

IdVector<Side, Seconds> Situation::TimeTaken(Seconds time) const {
  IdVector<Side, Seconds> taken(game.sides.size());
  for (const StepNumber step : std::views::reverse(steps)) {
    const Ruling& ruling = RulingAt(step);
    if (!ruling.time || *ruling.time > time) continue;
    if (ruling.turn_of) taken[*ruling.turn_of] += time - *ruling.time;
    time = *ruling.time;
  }
  return taken;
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

}  // namespace umpire::session
