#include "rules/game/play/unit_regions.h"

#include "rules/game/play/turn.h"
#include "rules/game/queries/opposition.h"
#include "rules/geometry/clipping.h"
#include "rules/movement/reachable_ground.h"

namespace umpire {

Region ReachableGround(const Game& game, const MatchState& state, UnitId unit) {
  const UnitPoses from = MoveOrigin(state, unit);
  if (from.empty()) return {};
  return movement::ReachableGround(MoveContextOf(game, state, unit, from), from);
}

Region GroundWithin(const Game& game, const MatchState& state, UnitId unit, Millimetres distance) {
  std::vector<geometry::Chain> rings;
  for (const geometry::Shape& base :
       geometry::ShapesOf(game.units[unit].bases, state.units[unit].poses)) {
    rings.push_back(MinkowskiOutline(base, {}, distance.value, 0.1));
  }
  return geometry::Union(rings);
}

}  // namespace umpire
