#include "rules/movement/surroundings.h"

#include "rules/geometry/clipping.h"

namespace umpire::movement {
namespace {

using geometry::Box;
using geometry::Chain;
using geometry::Obstacle;

Going GoingFor(const Feature& feature, const Unit& unit) {
  if (!feature.going) return Going::kGood;
  const auto named = feature.going->by_type.find(unit.type);
  return named == feature.going->by_type.end() ? feature.going->others : named->second;
}

// The part of a feature whose going is not set by one that is listed later.
Obstacle Uncovered(const Game& game, FeatureId id, const IdVector<Feature, Box>& bounds,
                   const Box& within) {
  const Feature& feature = game.terrain[id];
  std::vector<Chain> covers;
  for (FeatureId later{id.index + 1}; later.index < game.terrain.size(); ++later.index) {
    const Feature& cover = game.terrain[later];
    if (cover.going && !cover.is_line && bounds[later].Meets(bounds[id]) &&
        bounds[later].Meets(within)) {
      covers.push_back(geometry::ToChain(cover.points));
    }
  }
  if (covers.empty()) return geometry::ObstacleOf(feature);
  const Chain points = geometry::ToChain(feature.points);
  const Region cut = geometry::Union(covers);
  if (!feature.is_line) {
    return geometry::ObstacleOf(geometry::Difference(geometry::Union({points}), cut));
  }
  Obstacle rest;
  for (const Chain& stretch : geometry::Difference(points, cut)) rest.AddLine(stretch);
  return rest;
}

// `close` is the ground that the unit may cover, and `far` that which it may look over.
void AddTerrain(Surroundings& around, const Box& close, const Box& far) {
  const MoveContext& context = around.context;
  const Game& game = context.game;
  const auto start = geometry::ShapesOf(context.Mover(), context.segment_start);
  IdVector<Feature, Box> bounds;
  for (const Feature& feature : game.terrain) {
    bounds.Add(BoundsOf(geometry::ToChain(feature.points)));
  }
  for (const FeatureId id : game.terrain.Ids()) {
    const Feature& feature = game.terrain[id];
    const Going going = GoingFor(feature, context.Mover());
    const bool underfoot = bounds[id].Meets(close);
    const bool stands = (feature.barrier && underfoot) || feature.blocks_sight;
    const bool hinders = going != Going::kGood && underfoot;
    if (!bounds[id].Meets(far) || !(stands || hinders)) continue;
    Obstacle shape = geometry::ObstacleOf(feature);
    const double gap = shape.GapTo(start);
    const bool touched = gap <= context.Slack() + geometry::kHair;
    if (stands) around.features.push_back({id, std::move(shape), gap, touched});
    if (hinders) around.going.push_back({id, going, Uncovered(game, id, bounds, close), touched});
  }
}

bool MayReach(const Unit& unit, const UnitPoses& poses, const Box& box) {
  return std::any_of(poses.begin(), poses.end(), [&](const PlacedBase& placed) {
    const Base& base = unit.bases[placed.base];
    return box.Grown((base.frontage + base.depth).value / 2).Holds(geometry::ToVec(placed.pose.at));
  });
}

void AddNearUnits(Surroundings& around, const Box& far) {
  const MoveContext& context = around.context;
  const MatchState& state = context.state;
  const std::optional<SideId> side = state.units[context.unit].side;
  for (const UnitId id : state.units.Ids()) {
    const UnitState& other = state.units[id];
    const Unit& unit = context.game.units[id];
    const bool enemy = AreEnemies(state, context.unit, id);
    const bool neutral = !other.side && unit.owner != context.Mover().owner;
    if (!(enemy || neutral) || !MayReach(unit, other.poses, far)) continue;
    const UnitPoses poses = context.seen_only ? SeenPart(other.poses) : other.poses;
    around.units.push_back({id, geometry::ObstacleOf(geometry::ShapesOf(unit, poses)), enemy,
                            IsDangerous(context.game, state, id, side)});
  }
}

}  // namespace

MoveContext MoveContextOf(const Game& game, const MatchState& state, UnitId unit,
                          const UnitPoses& from) {
  const UnitPoses& start = state.units[unit].segment_start;
  return {.game = game,
          .state = state,
          .unit = unit,
          .segment_start = start.empty() ? from : start,
          .segment = state.phase == Phase::kContested ? Phase::kContested : Phase::kUncontested};
}

Surroundings::Surroundings(MoveContext from, const Box& within)
    : context(std::move(from)), critical_distance(CriticalDistance(context.game).value) {
  const Box close = within.Grown(context.game.rules.tolerance.value + std::abs(context.bias) + 2);
  Box far = close.Grown(critical_distance);
  AddNearUnits(*this, far);
  for (const NearUnit& near_unit : units) far.Add(near_unit.shape.Bounds());
  far.Add(BoundsOf(geometry::ShapesOf(context.Mover(), context.segment_start)));
  AddTerrain(*this, close, far);
}

geometry::Sight Surroundings::SightIn(const Box& within, double touch) const {
  std::vector<const Obstacle*> blockers;
  for (const NearFeature& feature : features) {
    if (context.game.terrain[feature.id].blocks_sight &&
        feature.start_gap > std::max(touch, -1.0) + geometry::kHair) {
      blockers.push_back(&feature.shape);
    }
  }
  return {blockers, within};
}

bool AreEnemies(const MatchState& state, UnitId a, UnitId b) {
  const std::optional<SideId> one = state.units[a].side;
  const std::optional<SideId> other = state.units[b].side;
  return one && other && one != other;
}

bool IsDangerous(const Game& game, const MatchState& state, UnitId other,
                 std::optional<SideId> side) {
  const UnitState& unit = state.units[other];
  return side && unit.side == Opponent(*side) && unit.status == UnitStatus::kOnTable &&
         game.units[other].fighting && !unit.hidden;
}

Obstacle ObstacleOf(const Game& game, const MatchState& state, UnitId unit) {
  return geometry::ObstacleOf(geometry::ShapesOf(game.units[unit], state.units[unit].poses));
}

UnitPoses SeenPart(const UnitPoses& poses) {
  UnitPoses seen = poses;
  std::erase_if(seen, [](const PlacedBase& placed) { return placed.assumed; });
  return seen.empty() ? poses : seen;
}

}  // namespace umpire::movement
