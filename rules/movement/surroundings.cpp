#include "rules/movement/surroundings.h"

#include "rules/geometry/clipping.h"

namespace umpire::movement {
namespace {

using geometry::Box;
using geometry::Chain;
using geometry::Obstacle;

Going GoingFor(const Feature& feature, const Mover& unit) {
  if (!feature.going) return Going::kGood;
  const auto named = feature.going->by_type.find(unit.type);
  return named == feature.going->by_type.end() ? feature.going->others : named->second;
}

// The part of a feature whose going is not set by one that is listed later.
Obstacle Uncovered(const MoveContext& context, FeatureId id, const IdVector<Feature, Box>& bounds,
                   const Box& within) {
  const Feature& feature = context.terrain[id];
  std::vector<Chain> covers;
  for (FeatureId later{id.index + 1}; later.index < context.terrain.size(); ++later.index) {
    const Feature& cover = context.terrain[later];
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
  const auto start = geometry::ShapesOf(context.mover.bases, context.segment_start);
  IdVector<Feature, Box> bounds;
  for (const Feature& feature : context.terrain) {
    bounds.Add(BoundsOf(geometry::ToChain(feature.points)));
  }
  for (const FeatureId id : context.terrain.Ids()) {
    const Feature& feature = context.terrain[id];
    const Going going = GoingFor(feature, context.mover);
    const bool underfoot = bounds[id].Meets(close);
    const bool stands = (feature.barrier && underfoot) || feature.blocks_sight;
    const bool hinders = going != Going::kGood && underfoot;
    if (!bounds[id].Meets(far) || !(stands || hinders)) continue;
    Obstacle shape = geometry::ObstacleOf(feature);
    const double gap = shape.GapTo(start);
    const bool touched = gap <= context.Slack() + geometry::kLengthEpsilon;
    if (stands) around.features.push_back({id, std::move(shape), gap, touched});
    if (hinders)
      around.going.push_back({id, going, Uncovered(context, id, bounds, close), touched});
  }
}

bool MayReach(const OtherUnit& unit, const Box& box) {
  return std::any_of(unit.poses.begin(), unit.poses.end(), [&](const PlacedBase& placed) {
    const Base& base = unit.bases[placed.base];
    return box.Grown((base.frontage + base.depth).value / 2).Holds(geometry::ToVec(placed.pose.at));
  });
}

void AddNearUnits(Surroundings& around, const Box& far) {
  for (const OtherUnit& other : around.context.others) {
    if (!MayReach(other, far)) continue;
    const UnitPoses poses = around.context.seen_only ? SeenPart(other.poses) : other.poses;
    around.units.push_back({other.id, geometry::ObstacleOf(geometry::ShapesOf(other.bases, poses)),
                            other.enemy, other.dangerous});
  }
}

}  // namespace

Surroundings::Surroundings(MoveContext from, const Box& within)
    : context(std::move(from)), critical_distance(context.critical_distance.value) {
  const Box close = within.Grown(context.tolerance.value + std::abs(context.bias) + 2);
  Box far = close.Grown(critical_distance);
  AddNearUnits(*this, far);
  for (const NearUnit& near_unit : units) far.Add(near_unit.shape.Bounds());
  far.Add(BoundsOf(geometry::ShapesOf(context.mover.bases, context.segment_start)));
  AddTerrain(*this, close, far);
}

geometry::Sight Surroundings::SightIn(const Box& within, double touch) const {
  std::vector<const Obstacle*> blockers;
  for (const NearFeature& feature : features) {
    if (context.terrain[feature.id].blocks_sight &&
        feature.start_gap > std::max(touch, -1.0) + geometry::kLengthEpsilon) {
      blockers.push_back(&feature.shape);
    }
  }
  return {blockers, within};
}

}  // namespace umpire::movement
