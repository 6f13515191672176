#include "session/setup/edit/march_edits.h"

#include <algorithm>
#include <map>

#include "record/words.h"
#include "rules/game/march/standard_board.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/list_edits.h"

namespace umpire::session {
namespace {

void AppointGuards(Game& game) {
  std::map<HexId, Counter*> guards;
  for (Counter& counter : game.march.counters) {
    if (counter.guard) guards.emplace(counter.start, &counter);
  }
  for (Counter& counter : game.march.counters) {
    const bool was_guard = counter.guard;
    counter.guard = guards.emplace(counter.start, &counter).first->second == &counter;
    const std::vector<EntryId> ends = Destinations(game, counter);
    if (std::ranges::count(ends, counter.destination) == 0 || (was_guard && !counter.guard)) {
      counter.destination.reset();
    }
    if (counter.guard && !counter.destination && !ends.empty()) counter.destination = ends.front();
  }
}

}  // namespace

void StartMarch(Game& game) {
  Game marching = game;
  if (marching.march.routes.empty()) marching.march = StandardBoard(game);
  for (const SideId side : game.sides.Ids()) {
    const std::vector<UnitId> units = UnitsOf(game, side);
    const std::vector<HexId> starts = StartHexes(marching, side);
    if (units.empty() || starts.empty()) {
      throw InputError(record::Quoted(game.sides[side].name) +
                       " has no units or no road to march on. Add some first.");
    }
    const std::size_t count = std::min(units.size(), starts.size());
    const std::size_t first = marching.march.counters.size();
    for (std::size_t i = 0; i < count; ++i)
      SetStart(marching, AddCounter(marching, side), starts[i]);
    for (std::size_t i = 0; i < units.size(); ++i) {
      PutInCounter(marching, units[i], CounterId{first + i * count / units.size()});
    }
  }
  game = std::move(marching);
}

void StopMarch(Game& game) {
  game.march.counters.clear();
  if (game.march.standard) game.march = {};
}

void RefitMarch(Game& game) {
  if (!game.march.standard) return;
  MarchBoard board;
  try {
    board = StandardBoard(game);
  } catch (const InputError&) {
    return;  // The old board stays, and the check of the whole game says what is missing.
  }
  board.counters = game.march.counters;
  for (Counter& counter : board.counters) {
    counter.start = FindNamed(board.hexes, game.march.hexes[counter.start].name).value_or(HexId{});
  }
  if (board == game.march) return;
  game.march = std::move(board);
  AppointGuards(game);
}

std::vector<HexId> StartHexes(const Game& game, SideId side) {
  std::vector<HexId> starts;
  for (const Route& route : game.march.routes) {
    if (route.side == side && std::ranges::count(starts, route.hexes.front()) == 0) {
      starts.push_back(route.hexes.front());
    }
  }
  return starts;
}

std::vector<EntryId> Destinations(const Game& game, const Counter& counter) {
  std::vector<EntryId> ends;
  for (const Route& route : game.march.routes) {
    if (route.side == counter.side && route.hexes.front() == counter.start &&
        std::ranges::count(ends, route.to) == 0) {
      ends.push_back(route.to);
    }
  }
  return ends;
}

CounterId AddCounter(Game& game, SideId side) {
  const CounterId id = game.march.counters.Add(
      {.name = NumberedName(game.sides[side].name + " column", NamesOf(game.march.counters)),
       .side = side,
       .start = StartHexes(game, side).at(0),
       .dummy = true});
  AppointGuards(game);
  return id;
}

void RemoveCounter(Game& game, CounterId counter) {
  EraseAt(game.march.counters, counter.index);
  if (game.march.counters.empty()) StopMarch(game);
  AppointGuards(game);
}

void PutInCounter(Game& game, UnitId unit, std::optional<CounterId> counter) {
  for (const CounterId id : game.march.counters.Ids()) {
    Counter& each = game.march.counters[id];
    std::erase(each.units, unit);
    if (id == counter) each.units.push_back(unit);
    each.dummy = each.units.empty();
  }
}

void SetStart(Game& game, CounterId counter, HexId start) {
  Counter& moved = game.march.counters[counter];
  if (moved.start == start) return;
  moved.start = start;
  moved.guard = false;
  moved.destination.reset();
  AppointGuards(game);
}

void MakeGuard(Game& game, CounterId counter) {
  Counter& guard = game.march.counters[counter];
  for (Counter& other : game.march.counters) {
    if (other.start != guard.start || &other == &guard || !other.guard) continue;
    other.guard = false;
    other.destination.reset();
  }
  guard.guard = true;
  AppointGuards(game);
}

}  // namespace umpire::session
