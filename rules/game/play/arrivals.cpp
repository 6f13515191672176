#include "rules/game/play/arrivals.h"

#include "rules/game/march/counters.h"
#include "rules/game/play/casualties.h"
#include "rules/game/play/deployment.h"
#include "rules/game/play/turn.h"
#include "rules/game/queries/threats.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::play {
namespace {

std::optional<EntryId> RoadOf(const Game& game, UnitId unit) {
  const auto* neutral = std::get_if<NeutralId>(&game.units[unit].owner);
  return neutral ? game.neutrals[*neutral].road : std::nullopt;
}

// Empty if it has arrived, or may simply appear.
std::string WhyNotArrived(const Game& game, const MatchState& state, UnitId unit) {
  const std::optional<PlannedArrival>& planned = game.units[unit].arrives;
  if (planned && std::max(state.round, 1) < planned->round &&
      !(state.units[unit].arrival && !state.units[unit].arrival->by_march)) {
    return fmt::format("is not due until round {}", planned->round);
  }
  if (state.units[unit].arrival || state.counters.empty()) return "";
  if (const std::optional<CounterId> counter = march::CounterOf(game, unit)) {
    return state.counters[*counter].status == CounterStatus::kEngaged
               ? "is engaged on the road, and will never arrive"
               : "is still on the march";
  }
  return planned || RoadOf(game, unit) ? ""
                                       : "has not arrived by the march or on the umpire's word";
}

void SetArrival(MatchState& state, UnitId unit, Arrival arrival) {
  state.units[unit].arrival = arrival;
  if (state.units[unit].status == UnitStatus::kReserve) {
    state.units[unit].status = UnitStatus::kArrived;
  }
}

// The counter that must walk for the unit to divert. None if it may simply arrive.
std::optional<CounterId> CounterToWalk(const RulingContext& context, UnitId unit) {
  const std::optional<CounterId> counter = march::CounterOf(context.game, unit);
  if (!counter) return std::nullopt;
  const CounterState& now = context.state.counters[*counter];
  return now.status == CounterStatus::kArrived || !now.diversion.empty() ? counter : std::nullopt;
}

void CheckDiversion(RulingContext& context, UnitId unit, EntryId to) {
  const Game& game = context.game;
  const MatchState& state = context.state;
  const std::string& name = context.Name(unit);
  if (state.units[unit].status == UnitStatus::kRemoved) {
    FaultRemovedUnit(context, unit);
    return;
  }
  if (!CheckArrived(context, unit)) return;
  const std::optional<Arrival> arrival = ArrivalOf(game, state, unit);
  if (!arrival) {
    context.Fault(Rule::kNotArrived, name + " has come to no entry point to divert from.", unit);
    return;
  }
  if (!IsBlocked(game, state, unit, arrival->entry, arrival->unopposed > 0)) {
    context
        .Fault(Rule::kEntryNotBlocked,
               fmt::format("{} has safe room at {}, so it may not divert.", name,
                           context.Name(arrival->entry)),
               arrival->entry)
        .units = {unit};
  }
  const std::optional<CounterId> counter = CounterToWalk(context, unit);
  if (!counter) {
    CheckEntryIsOpen(context, unit, to);
  } else if (!march::CanDivert(game, state, *counter, arrival->entry, to)) {
    context.Fault(Rule::kNoRoute,
                  fmt::format("The counter of {} cannot take it from {} to {}.", name,
                              context.Name(arrival->entry), context.Name(to)),
                  to);
  }
}

// A unit that was put down at risk may think better of it, and has then not made that move.
void TakeOffTable(MatchState& state, UnitId id) {
  UnitState& unit = state.units[id];
  if (unit.move && unit.move->from.empty()) ForgetMove(state, id);
  unit.move.reset();
  unit.previous.reset();
  unit.poses.clear();
  unit.segment_start.clear();
  unit.fortified = false;
  unit.status = UnitStatus::kReserve;
}

}  // namespace

std::optional<Arrival> ArrivalOf(const Game& game, const MatchState& state, UnitId unit) {
  if (state.units[unit].arrival) return state.units[unit].arrival;
  if (march::CounterOf(game, unit)) return std::nullopt;
  const std::optional<PlannedArrival>& planned = game.units[unit].arrives;
  if (planned && planned->entry) return Arrival{*planned->entry};
  // A neutral's own road is open to it, whichever side it has joined.
  if (const auto road = RoadOf(game, unit)) return Arrival{.entry = *road, .by_march = true};
  return std::nullopt;
}

bool CheckArrived(RulingContext& context, UnitId unit) {
  const std::string why = WhyNotArrived(context.game, context.state, unit);
  if (!why.empty())
    context.Fault(Rule::kNotArrived, fmt::format("{} {}.", context.Name(unit), why));
  return why.empty();
}

void CheckEntryIsOpen(RulingContext& context, UnitId unit, EntryId entry) {
  const std::optional<SideId> owner = context.game.entry_points[entry].side;
  const std::optional<SideId> side = context.state.units[unit].side;
  if (!owner || !side || owner == side) return;
  context.Fault(Rule::kWrongEntry,
                fmt::format("{} belongs to {}, so {} may not use it.", context.Name(entry),
                            context.Name(*owner), context.Name(unit)),
                entry);
}

void Judge(RulingContext& context, const action::Arrive& arrive) {
  if (arrive.unopposed < 0) {
    throw InputError(
        fmt::format("unopposed is {}: give a number of turns, from 0", arrive.unopposed));
  }
  const std::vector<UnitId> units = Distinct(arrive.units);
  for (const UnitId unit : units) {
    if (context.state.units[unit].status == UnitStatus::kRemoved) FaultRemovedUnit(context, unit);
  }
  if (context.SummariseIfIllegal("The arrival")) return;
  for (const UnitId unit : units) {
    SetArrival(context.state, unit, {arrive.entry, arrive.unopposed});
    march::TakeFromCounter(context.game, context.state, unit, arrive.entry);
  }
  context.ruling.summary = fmt::format(
      "{} {} at {}{}.", UnitNames(context.game, units), units.size() == 1 ? "arrives" : "arrive",
      context.Name(arrive.entry),
      arrive.unopposed > 0 ? ", unopposed for " + CountInWords(arrive.unopposed, "turn") : "");
}

void Judge(RulingContext& context, const action::Divert& divert) {
  MatchState& state = context.state;
  const std::vector<UnitId> units = Distinct(divert.units);
  for (const UnitId unit : units) CheckDiversion(context, unit, divert.to);
  if (context.SummariseIfIllegal("The diversion")) return;
  bool walks = false;
  for (const UnitId unit : units) {
    if (state.units[unit].status == UnitStatus::kRemoved) continue;
    const std::optional<Arrival> arrival = ArrivalOf(context.game, state, unit);
    const std::optional<CounterId> counter = CounterToWalk(context, unit);
    TakeOffTable(state, unit);
    if (counter && arrival &&
        march::CanDivert(context.game, state, *counter, arrival->entry, divert.to)) {
      march::Divert(context.game, state, *counter, unit, arrival->entry, divert.to);
      walks = true;
    } else {
      SetArrival(state, unit, {divert.to});
      march::TakeFromCounter(context.game, state, unit, divert.to);
    }
  }
  context.ruling.summary = fmt::format(
      "{} {} to {}{}.", UnitNames(context.game, units), units.size() == 1 ? "diverts" : "divert",
      context.Name(divert.to), walks ? ", and must march there" : "");
}

}  // namespace umpire::play
