// The limits that do not depend on terrain underfoot or on the Critical Distance stop.
#include "rules/movement/path_checks.h"

#include "rules/geometry/clipping.h"
#include "rules/movement/critical_distance.h"
#include "rules/movement/sweep.h"
#include "rules/movement/terrain_limits.h"
#include "rules/table/zone.h"

namespace umpire::movement {
namespace {

using geometry::BisectLastFalse;
using geometry::Box;
using geometry::kLengthEpsilon;
using geometry::Motion;
using geometry::Obstacle;
using geometry::Shape;

// The start of the last stretch of the motion in which `holds` is true, which it is at the end.
template <typename Predicate>
std::optional<double> StartOfLastStretch(Predicate holds) {
  constexpr int kLooks = 64;
  for (int look = kLooks - 1; look >= 0; --look) {
    const double moment = 1.0 * look / kLooks;
    if (!holds(moment)) return BisectLastFalse(moment, moment + 1.0 / kLooks, 24, holds);
  }
  return std::nullopt;
}

// A unit that began touching may stay so, but neither push in nor leave and come back.
std::optional<double> FirstContact(const MoveContext& context, const Motion& motion,
                                   const Obstacle& other) {
  const double contact = context.Contact() + kLengthEpsilon;
  const double began_touching = context.Slack() + kLengthEpsilon;
  const auto first = FirstWithin(motion, other, std::max(contact, began_touching));
  if (!first) return std::nullopt;
  if (*first > 0) return FirstWithin(motion, other, contact);
  const double start = other.GapTo(motion.ShapesAt(0));
  const bool touched = start <= began_touching;
  // Strictly read, it began just clear; but then it comes to touch only by coming nearer.
  if (!touched) return FirstWithin(motion, other, std::min(contact, start - 2 * kLengthEpsilon));
  if (FirstWithin(motion, other,
                  std::min(start, 0.0) - std::max(0.0, context.Slack()) - kLengthEpsilon)) {
    return 0.0;
  }
  const auto intervals = IntervalsWithin(motion, other, std::max(contact, began_touching) + 1);
  return intervals.size() > 1 ? FirstWithin(motion, other, contact, intervals[1].from)
                              : std::nullopt;
}

}  // namespace

void CheckLength(const Surroundings& around, const Motion& motion, Breaches& breaches) {
  const MeasureMoves measure = around.context.measure;
  const double limit = around.context.longest_move.value;
  const double excess = motion.Length(measure) - limit;
  if (excess <= around.context.Slack() + kLengthEpsilon) return;
  const double stop = BisectLastFalse(
      0, 1, 36, [&](double moment) { return motion.Length(measure, moment) > limit; });
  breaches.push_back(
      {.rule = Rule::kTooFar,
       .stop = stop,
       .by = excess,
       .limit = limit,
       .nearest = Span{ToPoint(motion.PathPoints().back().at), ToPoint(motion.PointAt(stop).at)}});
}

void CheckTableEdge(const Surroundings& around, const Motion& motion, Breaches& breaches) {
  const auto overhang = [&](double moment) {
    return Overhang(motion.ShapesAt(moment), around.context.table);
  };
  const Excess end = overhang(1);
  if (end.by.value <= around.context.Slack() + kLengthEpsilon) return;
  breaches.push_back({.rule = Rule::kOffTable,
                      .stop = StartOfLastStretch([&](double moment) {
                        return overhang(moment).by.value > kLengthEpsilon;
                      }),
                      .by = end.by.value,
                      .nearest = end.span});
}

void CheckContact(const Surroundings& around, const Motion& motion, Breaches& breaches) {
  const double clear = around.context.tolerance.value + 1;
  for (const NearUnit& other : around.units) {
    const auto contact = FirstContact(around.context, motion, other.shape);
    if (!contact) continue;
    const double closest = ClosestApproach(motion, other.shape, *contact).moment;
    breaches.push_back({.rule = other.enemy ? Rule::kEnemyContact : Rule::kNeutralContact,
                        .with = other.id,
                        .stop = StartOfInterval(motion, other.shape, clear, *contact),
                        .limit = clear,
                        .nearest = SpanOf(other.shape.NearestTo(motion.ShapesAt(closest)))});
  }
}

std::optional<Region> SeenAtSegmentStart(const Surroundings& around, Box within) {
  geometry::Chain eyes;
  for (const PlacedBase& placed : around.context.segment_start) {
    eyes.push_back(geometry::ToVec(placed.pose.at));
  }
  within.Add(BoundsOf(eyes).Grown(1));
  const geometry::Sight sight = around.SightIn(within, around.context.Slack());
  if (sight.IsOpen()) return std::nullopt;
  return sight.VisibleFrom(eyes);
}

void CheckDestination(const Surroundings& around, const Motion& motion, Breaches& breaches) {
  const double slack = around.context.Slack();
  const Box within = motion.Bounds().Grown(std::abs(slack) + 1);
  const std::optional<Region> seen = SeenAtSegmentStart(around, within);
  if (!seen) return;
  Obstacle unseen = geometry::ObstacleOf(*seen);
  unseen.AddRing(unseen.Bounds().Grown(1e5).Corners());
  const auto is_unseen = [&](double moment, double margin) {
    std::vector<Shape> footprint = motion.ShapesAt(moment);
    for (Shape& base : footprint) base = Shrunk(base, margin);
    return unseen.GapTo(footprint) < -kLengthEpsilon;
  };
  if (!is_unseen(1, slack)) return;
  const std::vector<Shape> end = motion.ShapesAt(1);
  const double edge = BisectLastFalse(slack, slack + around.critical_distance, 20,
                                      [&](double margin) { return !is_unseen(1, margin); });
  breaches.push_back({.rule = Rule::kDestinationUnseen,
                      .stop = StartOfLastStretch([&](double at) { return is_unseen(at, 0); }),
                      .by = edge < Inradius(end.front()) ? edge : -unseen.GapTo(end)});
}

Breaches CheckPath(const Surroundings& around, const Motion& motion) {
  Breaches breaches;
  CheckLength(around, motion, breaches);
  CheckImpassable(around, motion, breaches);
  CheckTableEdge(around, motion, breaches);
  CheckGoing(around, motion, breaches);
  CheckBarriers(around, motion, breaches);
  CheckContact(around, motion, breaches);
  if (around.context.segment == Segment::kContested) {
    CheckDestination(around, motion, breaches);
  } else {
    CheckCriticalDistance(around, motion, breaches);
  }
  return breaches;
}

}  // namespace umpire::movement
