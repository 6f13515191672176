#include "rules/game/model/state.h"

#include <algorithm>
#include <array>

namespace umpire {

std::string_view NameOf(Phase phase) {
  constexpr std::array kNames{"setup",    "command", "uncontested", "contested",
                              "argument", "ended",   "turn"};
  return kNames.at(static_cast<std::size_t>(phase));
}

std::string_view PlaceOf(const Game& game, const CounterState& counter) {
  if (counter.status == CounterStatus::kOnRoad) return game.march.hexes[*counter.hex].name;
  constexpr std::array kNames{"box", "", "arrived", "removed", "eliminated", "engaged"};
  return kNames.at(static_cast<std::size_t>(counter.status));
}

std::vector<std::size_t> BasesLeft(const Game& game, const MatchState& state, UnitId unit) {
  std::vector<std::size_t> left;
  for (std::size_t base = 0; base < game.units[unit].bases.size(); ++base) {
    if (!std::ranges::binary_search(state.units[unit].lost_bases, base)) left.push_back(base);
  }
  return left;
}

int ScoreOf(const TurnState& state, SideId side) {
  int score = 0;
  for (const IdVector<Side, int>& round : state.scores) score += round[side];
  return score;
}

}  // namespace umpire
