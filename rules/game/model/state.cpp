#include "rules/game/model/state.h"

#include <algorithm>
#include <array>

#include "rules/game/march/counters.h"
#include "rules/game/play/nomination.h"

namespace umpire {

MatchState InitialState(const Game& game) {
  MatchState state;
  state.baton_order = play::OpeningBatonOrder(game);
  state.owed.resize(game.sides.size());
  state.first_arrival.resize(game.sides.size());
  state.neutrals.resize(game.neutrals.size());
  state.counters = march::OpeningCounters(game);
  for (const UnitId id : game.units.Ids()) {
    UnitState& unit = state.units.emplace_back();
    unit.hidden = game.units[id].hidden;
    if (const auto* side = std::get_if<SideId>(&game.units[id].owner)) {
      unit.side = *side;
      unit.commander = play::OpeningCommander(game, id);
    }
  }
  return state;
}

std::string_view NameOf(Phase phase) {
  constexpr std::array kNames{"setup", "command", "uncontested", "contested", "argument", "ended"};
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

std::vector<Pose> PosesOf(const UnitPoses& bases) {
  std::vector<Pose> poses;
  poses.reserve(bases.size());
  for (const PlacedBase& placed : bases) poses.push_back(placed.pose);
  return poses;
}

}  // namespace umpire
