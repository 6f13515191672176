#include "rules/movement/terrain_limits.h"

#include "rules/movement/sweep.h"

namespace umpire::movement {
namespace {

using geometry::Interval;
using geometry::kLengthEpsilon;
using geometry::Motion;
using geometry::Obstacle;

// A interval in contact with a feature, and whether the unit went too far into it in that interval.
struct TerrainContact {
  Interval interval;
  bool deep = false;
  bool began_deep = false;  // It stood so far in before it moved.
};

std::vector<TerrainContact> ContactsWith(const Obstacle& ground, const Motion& motion,
                                         double slack) {
  const std::vector<Interval> deep = IntervalsWithin(motion, ground, -slack - kLengthEpsilon);
  std::vector<TerrainContact> visits;
  if (deep.empty()) return visits;
  for (const Interval interval : IntervalsWithin(motion, ground, std::max(0.0, -slack))) {
    TerrainContact& visit = visits.emplace_back(TerrainContact{interval});
    for (const Interval inner : deep) {
      const double middle = (inner.from + inner.until) / 2;
      if (middle < interval.from || middle > interval.until) continue;
      visit.deep = true;
      visit.began_deep = visit.began_deep || inner.from == 0;
    }
  }
  return visits;
}

Breach StopAt(Rule rule, FeatureId id, const Obstacle& ground, const Motion& motion, double stop) {
  const geometry::Vec reached = ground.NearestTo(motion.ShapesAt(stop)).to;
  const geometry::Vec beyond = motion.PathPoints().back().at - motion.PointAt(stop).at;
  return {.rule = rule,
          .with = id,
          .stop = stop,
          .nearest = Span{ToPoint(reached + beyond), ToPoint(reached)}};
}

// Whether each base ends on the side of the ground from which it came in.
bool EndsOnSameBank(const Obstacle& ground, const UnitPoses& entered, const UnitPoses& end) {
  return std::ranges::all_of(end, [&](const PlacedBase& placed) {
    const auto was = std::ranges::find(entered, placed.base, &PlacedBase::base);
    return was == entered.end() ||
           ground.GapTo(geometry::EdgeShape(geometry::ToVec(was->pose.at),
                                            geometry::ToVec(placed.pose.at))) > 0;
  });
}

// A unit that stands in impassable ground may leave it on the side from which it came. If it was
// simply put there, it may leave by any way that goes no deeper.
bool BacksOut(const MoveContext& context, const Obstacle& ground, const Motion& motion,
              const Interval& interval) {
  const double slack = context.Slack();
  if (ground.GapTo(motion.ShapesAt(1)) < -slack - kLengthEpsilon) return false;
  if (!context.entered_impassable.empty())
    return EndsOnSameBank(ground, context.entered_impassable, motion.PosesAt(1));
  const double start = ground.GapTo(motion.ShapesAt(0));
  constexpr int kLooks = 128;
  for (int look = 1; look <= kLooks; ++look) {
    const double gap = ground.GapTo(motion.ShapesAt(interval.until * look / kLooks));
    if (gap < start - std::max(0.0, slack) - kLengthEpsilon) return false;
  }
  return true;
}

// Ground that a base only grazes does not count as under it, or it would excuse the next.
Going WorstUnder(const Surroundings& around, const std::vector<std::vector<TerrainContact>>& visits,
                 double moment) {
  constexpr double kJustBefore = 1e-6;
  Going worst = Going::kGood;
  for (std::size_t i = 0; i < visits.size(); ++i) {
    for (const TerrainContact& visit : visits[i]) {
      const bool before = visit.began_deep || visit.interval.from < moment - kJustBefore ||
                          (around.going[i].touched && visit.interval.from <= moment);
      if (visit.deep && before && visit.interval.until >= moment - kJustBefore) {
        worst = std::max(worst, around.going[i].going);
      }
    }
  }
  return worst;
}

}  // namespace

void CheckImpassable(const Surroundings& around, const Motion& motion, Breaches& breaches) {
  const double slack = around.context.Slack();
  for (const BadGoing& ground : around.going) {
    if (ground.going != Going::kImpassable) continue;
    for (const TerrainContact& visit : ContactsWith(ground.shape, motion, slack)) {
      if (!visit.deep) continue;
      if (visit.began_deep && BacksOut(around.context, ground.shape, motion, visit.interval))
        continue;
      Breach& breach = breaches.emplace_back(
          StopAt(Rule::kImpassable, ground.id, ground.shape, motion, visit.interval.from));
      if (visit.began_deep) {
        breach.stop.reset();
        breach.by = -ground.shape.GapTo(motion.ShapesAt(1));
      }
      break;
    }
  }
}

void CheckGoing(const Surroundings& around, const Motion& motion, Breaches& breaches) {
  std::vector<std::vector<TerrainContact>> visits;
  visits.reserve(around.going.size());
  for (const BadGoing& ground : around.going) {
    visits.push_back(ground.going == Going::kImpassable
                         ? std::vector<TerrainContact>{}
                         : ContactsWith(ground.shape, motion, around.context.Slack()));
  }
  for (std::size_t i = 0; i < visits.size(); ++i) {
    const BadGoing& ground = around.going[i];
    if (ground.touched) continue;
    for (const TerrainContact& visit : visits[i]) {
      if (!visit.deep || ground.going <= WorstUnder(around, visits, visit.interval.from)) continue;
      breaches.push_back(
          StopAt(Rule::kGoingStop, ground.id, ground.shape, motion, visit.interval.from));
      break;
    }
  }
}

void CheckBarriers(const Surroundings& around, const Motion& motion, Breaches& breaches) {
  for (const NearFeature& near : around.features) {
    if (near.touched) continue;
    for (const TerrainContact& visit : ContactsWith(near.shape, motion, around.context.Slack())) {
      if (!visit.deep || (visit.began_deep && around.context.Slack() >= 0)) continue;
      const Feature& feature = around.context.terrain[near.id];
      Breach breach = StopAt(Rule::kBarrierStop, near.id, near.shape, motion, visit.interval.from);
      if (feature.barrier) breaches.push_back(breach);
      breach.rule = Rule::kSightStop;
      if (feature.blocks_sight) breaches.push_back(breach);
      break;
    }
  }
}

}  // namespace umpire::movement
