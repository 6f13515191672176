#include "rules/game/march/counters.h"

#include <algorithm>

#include "rules/game/queries/command.h"
#include "rules/game/queries/threats.h"
#include "rules/vocabulary/words.h"

namespace umpire {
namespace march {
namespace {

std::optional<RouteId> OpeningRoute(const MarchBoard& board, const Counter& counter) {
  std::optional<RouteId> first;
  for (const RouteId id : board.routes.Ids()) {
    const Route& route = board.routes[id];
    if (route.side != counter.side || route.hexes.empty() || route.hexes.front() != counter.start) {
      continue;
    }
    if (!counter.guard || route.to == counter.destination) return id;
    if (!first) first = id;
  }
  return first;
}

// Along any road, in either direction. Empty if there is no way.
std::vector<HexId> ShortestWalk(const MarchBoard& board, HexId from, EntryId to) {
  IdVector<Hex, std::vector<HexId>> neighbours(board.hexes.size());
  std::vector<HexId> queue;
  IdVector<Hex, std::optional<HexId>> onward(board.hexes.size());
  for (const Route& route : board.routes) {
    for (std::size_t i = 1; i < route.hexes.size(); ++i) {
      neighbours[route.hexes[i]].push_back(route.hexes[i - 1]);
      neighbours[route.hexes[i - 1]].push_back(route.hexes[i]);
    }
    if (route.to != to || route.hexes.empty()) continue;
    queue.push_back(route.hexes.back());
    onward[queue.back()] = queue.back();
  }
  for (std::size_t i = 0; i < queue.size(); ++i) {
    for (const HexId hex : neighbours[queue[i]]) {
      if (onward[hex]) continue;
      onward[hex] = queue[i];
      queue.push_back(hex);
    }
  }
  if (!onward[from]) return {};
  std::vector<HexId> walk{from};
  while (onward[walk.back()] != walk.back()) walk.push_back(*onward[walk.back()]);
  return walk;
}

// It goes back by the hex that it came off, or else by that of the first route to the entry point.
std::vector<HexId> WalkBetween(const Game& game, const CounterState& counter, EntryId from,
                               EntryId to) {
  const std::span<const HexId> came = RoadOf(game, counter);
  const bool by_own_road =
      !counter.diversion.empty() || (counter.route && game.march.routes[*counter.route].to == from);
  if (by_own_road && counter.bound_for == from) return ShortestWalk(game.march, came.back(), to);
  const auto route = std::ranges::find(game.march.routes, from, &Route::to);
  if (route == game.march.routes.end() || route->hexes.empty()) return {};
  return ShortestWalk(game.march, route->hexes.back(), to);
}

std::string ContentsInWords(const Game& game, const std::vector<UnitId>& units) {
  std::vector<std::string> types;
  types.reserve(units.size());
  for (const UnitId unit : units) types.push_back(game.units[unit].type);
  std::string text;
  for (auto type = types.begin(); type != types.end(); ++type) {
    if (std::find(types.begin(), type, *type) != type) continue;
    text +=
        fmt::format("{}{} {}", text.empty() ? "" : ", ", std::ranges::count(types, *type), *type);
  }
  return text.empty() ? "no units" : text;
}

}  // namespace

IdVector<Counter, CounterState> OpeningCounters(const Game& game) {
  IdVector<Counter, CounterState> counters;
  for (const Counter& counter : game.march.counters) {
    CounterState now{.route = OpeningRoute(game.march, counter), .units = counter.units};
    if (now.route) now.bound_for = game.march.routes[*now.route].to;
    const bool taken =
        std::ranges::count(counters, std::optional(counter.start), &CounterState::hex) > 0;
    if (counter.guard && !taken) {
      now.status = CounterStatus::kOnRoad;
      now.hex = counter.start;
    }
    counters.Add(std::move(now));
  }
  return counters;
}

bool IsMarching(const CounterState& counter) {
  return counter.status == CounterStatus::kBox || counter.status == CounterStatus::kOnRoad;
}

bool AnyOnTheRoad(const MatchState& state) {
  return std::ranges::any_of(state.counters, IsMarching);
}

std::optional<CounterId> CounterOf(const Game& game, UnitId unit) {
  for (const CounterId id : game.march.counters.Ids()) {
    if (std::ranges::count(game.march.counters[id].units, unit) > 0) return id;
  }
  return std::nullopt;
}

std::span<const HexId> RoadOf(const Game& game, const CounterState& counter) {
  if (!counter.diversion.empty() || !counter.route) return counter.diversion;
  return game.march.routes[*counter.route].hexes;
}

std::optional<RouteId> RouteFor(const Game& game, const MatchState& state, CounterId counter,
                                EntryId to) {
  const CounterState& now = state.counters[counter];
  const std::span<const HexId> road = RoadOf(game, now);
  if (!IsMarching(now) || (!now.hex && road.empty())) return std::nullopt;
  for (const RouteId id : game.march.routes.Ids()) {
    const Route& route = game.march.routes[id];
    if (route.side != game.march.counters[counter].side || route.to != to) continue;
    if (now.hex ? std::ranges::count(route.hexes, *now.hex) > 0
                : !route.hexes.empty() && route.hexes.front() == road.front()) {
      return id;
    }
  }
  return std::nullopt;
}

bool MustContinue(const Game& game, const MatchState& state, CounterId counter) {
  const Counter& guard = game.march.counters[counter];
  const CounterState& now = state.counters[counter];
  if (!guard.guard || !IsMarching(now) || !now.bound_for || !now.diversion.empty()) return false;
  std::vector<UnitId> units = now.units;
  // A dummy is judged as its side's first unit would be, or its steering would give it away.
  const auto stand_in = std::ranges::find(game.units, Owner{guard.side}, &Unit::owner);
  if (units.empty() && stand_in != game.units.end()) {
    units.push_back({static_cast<std::size_t>(stand_in - game.units.begin())});
  }
  return std::ranges::none_of(units, [&](UnitId unit) {
    return play::IsBlocked(game, state, unit, *now.bound_for, false);
  });
}

std::vector<CounterId> MarchingOrder(const Game& game) {
  std::vector<CounterId> order = game.march.counters.Ids();
  const SideId first = play::FirstMover(game);
  std::ranges::stable_sort(order, {}, [&](CounterId id) {
    return std::pair(game.march.counters[id].side != first, !game.march.counters[id].guard);
  });
  return order;
}

std::optional<CounterId> CounterOn(const MatchState& state, HexId hex) {
  for (CounterId id; id.index < state.counters.size(); ++id.index) {
    if (state.counters[id].hex == hex) return id;
  }
  return std::nullopt;
}

void Arrive(const Game& game, MatchState& state, CounterId counter) {
  CounterState& now = state.counters[counter];
  const Counter& listed = game.march.counters[counter];
  now.status = listed.dummy ? CounterStatus::kRemoved : CounterStatus::kArrived;
  now.hex.reset();
  now.declared = true;
  now.misses_turn = false;
  if (listed.dummy) return;
  now.arrived_turn = state.march_turns;
  if (!state.first_arrival[listed.side]) state.first_arrival[listed.side] = state.march_turns;
  state.contact = state.first_arrival[Opponent(listed.side)].has_value();
  for (const UnitId id : now.units) {
    UnitState& unit = state.units[id];
    unit.arrival = Arrival{.entry = *now.bound_for, .by_march = true};
    if (unit.status == UnitStatus::kReserve) unit.status = UnitStatus::kArrived;
  }
}

void TakeFromCounter(const Game& game, MatchState& state, UnitId unit, EntryId entry) {
  const std::optional<CounterId> counter = CounterOf(game, unit);
  if (!counter || !IsMarching(state.counters[*counter])) return;
  CounterState& now = state.counters[*counter];
  if (std::erase(now.units, unit) == 0 || !now.units.empty()) return;
  now.bound_for = entry;
  now.diversion.clear();
  Arrive(game, state, *counter);
}

bool CanDivert(const Game& game, const MatchState& state, CounterId counter, EntryId from,
               EntryId to) {
  const CounterState& now = state.counters[counter];
  if (now.status != CounterStatus::kArrived) return IsMarching(now) && now.bound_for == to;
  return !WalkBetween(game, now, from, to).empty();
}

void Divert(const Game& game, MatchState& state, CounterId counter, UnitId unit, EntryId from,
            EntryId to) {
  CounterState& now = state.counters[counter];
  if (now.status == CounterStatus::kArrived) {
    now.diversion = WalkBetween(game, now, from, to);
    now.bound_for = to;
    now.arrived_turn.reset();
    now.units.clear();
    if (!CounterOn(state, now.diversion.front())) now.hex = now.diversion.front();
    now.status = now.hex ? CounterStatus::kOnRoad : CounterStatus::kBox;
  }
  if (std::ranges::count(now.units, unit) == 0) now.units.push_back(unit);
  state.units[unit].arrival.reset();
}

}  // namespace march

CounterFace PublicFace(const Game& game, const MatchState& state, CounterId counter) {
  const IdVector<Counter>& counters = game.march.counters;
  const Counter& listed = counters[counter];
  const CounterState& now = state.counters[counter];
  const auto number =
      std::ranges::count(std::span(counters).first(counter.index + 1), listed.side, &Counter::side);
  CounterFace face{.label = fmt::format("{} {}", game.sides[listed.side].name, number)};
  if (now.declared)
    face.contents = listed.dummy ? "dummy" : march::ContentsInWords(game, now.units);
  if (listed.guard) face.destination = now.bound_for;
  return face;
}

std::vector<CounterId> CountersToMarch(const Game& game, const MatchState& state) {
  std::vector<CounterId> order = march::MarchingOrder(game);
  std::erase_if(order, [&](CounterId id) {
    return !march::IsMarching(state.counters[id]) || state.counters[id].misses_turn;
  });
  return order;
}

std::vector<EntryId> SteeringChoices(const Game& game, const MatchState& state, CounterId counter) {
  const CounterState& now = state.counters[counter];
  if (!march::IsMarching(now)) return {};
  const bool bound = march::MustContinue(game, state, counter);
  std::vector<EntryId> choices = game.entry_points.Ids();
  std::erase_if(choices, [&](EntryId to) {
    return to != now.bound_for && (bound || !march::RouteFor(game, state, counter, to));
  });
  return choices;
}

}  // namespace umpire
