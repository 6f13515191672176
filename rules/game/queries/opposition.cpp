#include "rules/game/queries/opposition.h"

namespace umpire {

bool IsDangerous(const Game& game, const MatchState& state, UnitId other,
                 std::optional<SideId> side) {
  const UnitState& unit = state.units[other];
  return side && unit.side == Opponent(*side) && unit.status == UnitStatus::kOnTable &&
         game.units[other].fighting && !unit.hidden;
}

geometry::Obstacle ObstacleOf(const Game& game, const MatchState& state, UnitId unit) {
  return geometry::ObstacleOf(geometry::ShapesOf(game.units[unit].bases, state.units[unit].poses));
}

movement::MoveContext MoveContextAt(const Game& game, const MatchState& state, UnitId unit,
                                    const UnitPoses& start) {
  const Unit& mover = game.units[unit];
  movement::MoveContext context{.table = game.table,
                                .terrain = game.terrain,
                                .display = game.display,
                                .critical_distance = CriticalDistance(game),
                                .longest_move = MoveOf(game, unit).value_or(CriticalDistance(game)),
                                .tolerance = game.rules.tolerance,
                                .measure = game.rules.measure_moves,
                                .mover = {mover.name, mover.type, mover.bases},
                                .segment_start = start,
                                .entered_impassable = state.units[unit].entered_impassable};
  const std::optional<SideId> side = state.units[unit].side;
  for (const UnitId id : game.units.Ids()) {
    const Unit& other = game.units[id];
    const UnitState& now = state.units[id];
    const bool enemy = side && now.side && side != now.side;
    const bool neutral = !now.side && other.owner != mover.owner;
    if (now.poses.empty() || !(enemy || neutral)) continue;
    context.others.push_back(
        {id, other.name, other.bases, now.poses, enemy, IsDangerous(game, state, id, side)});
  }
  return context;
}

movement::MoveContext MoveContextOf(const Game& game, const MatchState& state, UnitId unit,
                                    const UnitPoses& from) {
  const UnitPoses& start = state.units[unit].segment_start;
  movement::MoveContext context = MoveContextAt(game, state, unit, start.empty() ? from : start);
  if (state.phase == Phase::kContested) context.segment = movement::Segment::kContested;
  return context;
}

}  // namespace umpire
