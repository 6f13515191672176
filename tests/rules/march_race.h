// Marches on the standard board, to see whether it favours a side.
#pragma once

#include <array>

#include "rules/game/march/standard_board.h"
#include "tests/rules/battlefield.h"

namespace umpire::test {

// Four entry points. Each side has a guard and a follower on each start hex, of 1 and 3 units.
inline Game StandardMarch() {
  Game game = BareGame(1800_mm, 1200_mm);
  game.entry_points = {{"South", TablePoint{900_mm, 0_mm}, {}, SideId{0}},
                       {"East", TablePoint{1800_mm, 600_mm}},
                       {"North", TablePoint{900_mm, 1200_mm}, {}, SideId{1}},
                       {"West", TablePoint{0_mm, 600_mm}}};
  game.march = StandardBoard(game);
  for (const std::string start : {"B1", "B2", "B3", "R1", "R2", "R3"}) {
    const SideId side{start[0] == 'B' ? 0U : 1U};
    for (const bool guard : {true, false}) {
      Counter counter{start + (guard ? " van" : " main"), side, *FindNamed(game.march.hexes, start),
                      guard};
      for (int i = 0; i < (guard ? 1 : 3); ++i) {
        counter.units.push_back(game.units.Add({.owner = side, .bases = {{{}, 60_mm, 40_mm}}}));
      }
      game.march.counters.Add(counter);
    }
  }
  return game;
}

struct RaceTally {
  std::array<int, 2> first{};  // Races in which each side arrived a turn or more before the other.
  std::array<int, 2> units_arrived{};
  int turns_to_contact = 0;  // Added up over the races with contact.
  int contacts = 0;
};

enum class Plan {
  kAtRandom,       // Every counter heads for any entry point, the enemy's rear included.
  kCentreForHome,  // The same, but those on each side's centre road go to its own entry point.
};

// The first side always moves first.
inline RaceTally Race(int races, Plan plan) {
  Game game = StandardMarch();
  SeededRandom random(1);
  const DiceSource dice = SeededDice(2);
  RaceTally tally;
  for (int race = 0; race < races; ++race) {
    action::March orders;
    for (const CounterId id : game.march.counters.Ids()) {
      orders.steer[id] = {random.Below(game.entry_points.size())};
      const Counter& counter = game.march.counters[id];
      if (plan == Plan::kCentreForHome && counter.name[1] == '2')
        orders.steer[id] = {2 * counter.side.index};
      game.march.counters[id].destination = orders.steer[id];
    }
    MatchState state = InitialState(game);
    for (int turn = 0; turn < 16; ++turn) {
      Action action = turn == 0 ? orders : action::March{};
      RollMissingDice(game, action, dice);
      state = Apply(game, std::move(state), action).state;
    }
    const int blue = state.first_arrival[SideId{0}].value_or(99);
    const int red = state.first_arrival[SideId{1}].value_or(99);
    if (blue != red) ++tally.first.at(blue < red ? 0 : 1);
    tally.contacts += state.contact ? 1 : 0;
    tally.turns_to_contact += state.contact ? std::max(blue, red) : 0;
    for (const UnitState& unit : state.units) {
      if (unit.status == UnitStatus::kArrived) ++tally.units_arrived.at(unit.side->index);
    }
  }
  return tally;
}

}  // namespace umpire::test
