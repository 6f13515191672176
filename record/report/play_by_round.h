// The play as it stands, sorted into rounds for telling.
#pragma once

#include <optional>
#include <vector>

#include "rules/history/history.h"

namespace umpire::record {

// One step that still stands. Its pointers are into the history.
struct PlayedStep {
  const Ruling* ruling = nullptr;
  const Action* action = nullptr;
  int round = 0;  // In which it was done, and not to which it led. 0 is the set-up.
  Phase phase = Phase::kSetup;
  IdVector<Side, Points> owed_before, owed_after;
};

struct RoundOfPlay {
  int number = 0;
  std::vector<PlayedStep> steps;
  MatchState end;
};

struct PlayByRound {
  std::vector<RoundOfPlay> rounds;       // Those in which anything was done, and always the set-up.
  std::vector<PlayedStep> steps;         // Of all of them.
  IdVector<Unit, int> removed_in_round;  // Of a unit that ends the game removed.
};

[[nodiscard]] PlayByRound GroupByRound(const History& history);

// It was illegal or close, or the umpire overruled it.
[[nodiscard]] bool IsDisputed(const Ruling& ruling);

// The class of CSS that gives a side's or a neutral's colour.
[[nodiscard]] const char* ColourOf(const Game& game, Owner owner);

}  // namespace umpire::record
