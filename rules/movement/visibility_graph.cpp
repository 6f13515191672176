#include "rules/movement/visibility_graph.h"

#include <queue>

#include "rules/movement/critical_distance.h"
#include "rules/movement/sweep.h"
#include "rules/movement/terrain_limits.h"

namespace umpire::movement {
namespace {

using geometry::Box;
using geometry::kInfinity;
using geometry::kPi;
using geometry::Motion;
using geometry::MovingUnit;
using geometry::Obstacle;
using geometry::Vec;

// Radians by which a taut path may seem to bend the wrong way.
constexpr double kFanMargin = 0.012;

// Whether a leg only brushes the waypoint's corner. Its start may be `inside` the keep-out.
bool IsTaut(const Waypoint& waypoint, Vec leg, double inside) {
  const double margin = kFanMargin * Norm(leg) + inside;
  const double back = Cross(leg, waypoint.back);
  const double on = Cross(leg, waypoint.on);
  return std::min(back, on) >= -margin || std::max(back, on) <= margin;
}

// A leg that may be tried, and the least that the whole way by it can be.
struct Leg {
  double least_length;
  std::size_t from, to;
  bool operator<(const Leg& other) const {
    return std::tie(other.least_length, other.to, other.from) < std::tie(least_length, to, from);
  }
};

}  // namespace

bool Fan::Holds(Vec direction) const {
  if (sweep >= 2 * kPi) return true;
  const double angle = AngleBetween(first, direction) * (sweep < 0 ? -1 : 1);
  return (angle < 0 ? angle + 2 * kPi : angle) <= std::abs(sweep);
}

Fan FanAt(const Waypoint& waypoint, Vec incoming) {
  if (!waypoint.IsCorner()) return waypoint.fan;
  // The keep-out runs anticlockwise, so a path that has it on the left goes the same way.
  const double side = Cross(incoming, waypoint.back + waypoint.on) >= 0 ? 1 : -1;
  const double bend = side * AngleBetween(incoming, side > 0 ? waypoint.on : waypoint.back);
  return {Rotated(incoming, side * (std::min(bend, 0.0) - kFanMargin)),
          side * (std::abs(bend) + 2 * kFanMargin)};
}

Box GroundInRange(const MovingUnit& body, double range, bool has_end) {
  double arm = 0;
  for (const geometry::MovingBase& base : body.MovingBases()) {
    arm = std::max(arm, Norm(base.shape.centre) + Norm(base.drift) + base.shape.reach);
  }
  const Vec middle = Mix(body.Start(), body.End(), 0.5);
  return Box{middle, middle}.Grown((has_end ? range / 2 : range) + arm);
}

VisibilityGraph::VisibilityGraph(const Surroundings& around, const MovingUnit& body, double range,
                                 bool has_end)
    : around_(around),
      body_(body),
      range_(range),
      has_end_(has_end),
      sag_(has_end ? 0.08 : 0.3),
      start_(body.ShapesAt(body.Start(), 0)),
      end_(body.ShapesAt(body.End(), 1)),
      within_(GroundInRange(body, range, has_end)) {
  const MoveContext& context = around.context;
  const double clearance = std::max(0.0, -context.Slack());
  const Box table = geometry::BoundsOf(context.table);
  if (!table.Holds(within_.low) || !table.Holds(within_.high)) {
    table_edge_.AddRing(table.Corners());
    table_edge_.AddRing(table.Grown(1e5).Corners());
    AddKeepOut(table_edge_, 0);
  }
  Going underfoot = Going::kGood;
  for (const BadGoing& ground : around.going) {
    const bool open = ground.touched || ground.shape.GapTo(start_) < 0;
    if (open && ground.going != Going::kImpassable) underfoot = std::max(underfoot, ground.going);
  }
  for (const BadGoing& ground : around.going) {
    if (ground.touched && ground.going != Going::kImpassable) continue;
    AddKeepOut(ground.shape, clearance, ground.going > underfoot);
  }
  for (const NearFeature& feature : around.features) {
    const bool stands_in = feature.shape.GapTo(start_) < -std::abs(context.Slack());
    if (!feature.touched && !stands_in) AddKeepOut(feature.shape, clearance);
  }
  for (const NearUnit& other : around.units) {
    AddKeepOut(other.shape, context.Contact() + (has_end ? 0.01 : 1));
    if (other.dangerous && context.segment != Segment::kContested) AddEnemyLimit(other);
  }
  // The nearest are the likeliest to cut a leg short.
  std::sort(keep_outs_.begin(), keep_outs_.end(),
            [](const KeepOut& a, const KeepOut& b) { return a.at_start < b.at_start; });
  std::sort(enemy_limits_.begin(), enemy_limits_.end(),
            [](const EnemyLimit& a, const EnemyLimit& b) { return a.at_start < b.at_start; });
}

void VisibilityGraph::AddKeepOut(const Obstacle& shape, double clearance, bool solid) {
  if (!shape.Bounds().Meets(within_.Grown(clearance))) return;
  keep_outs_.push_back(
      {&shape, clearance, shape.GapTo(start_), has_end_ ? shape.GapTo(end_) : kInfinity, solid});
}

void VisibilityGraph::AddEnemyLimit(const NearUnit& enemy) {
  const double at_start = enemy.shape.GapTo(start_);
  const double at_end = has_end_ ? enemy.shape.GapTo(end_) : kInfinity;
  CriticalDistanceLimit stop_limit = CriticalDistanceLimitOf(around_, enemy, within_);
  stop_limit.limit += std::max(0.0, -stop_limit.slack);
  const double nearest = (has_end_ ? (at_start + at_end - range_) / 2 : at_start - range_);
  if (nearest - body_.MaxTurnDisplacement() >= stop_limit.limit) return;
  const double allowed = std::min(stop_limit.limit, at_start);
  if (at_end < allowed &&
      at_end >= allowed - std::max(0.0, stop_limit.slack) - geometry::kLengthEpsilon) {
    stop_limit.limit = at_end;
  }
  stop_limit.slack = 1.5 * sag_;
  stop_limit.sight_step *= 6;
  enemy_limits_.push_back({std::move(stop_limit), at_start, at_end});
}

std::optional<double> VisibilityGraph::FirstInKeepOut(const Motion& motion, const KeepOut& keep_out,
                                                      double until, bool any) const {
  constexpr double kGraze = 1e-4;
  const std::vector<geometry::PathPoint>& path_points = motion.PathPoints();
  for (std::size_t leg = 1; leg < path_points.size() && path_points[leg - 1].moment < until;
       ++leg) {
    double clearance = keep_out.clearance;
    if (path_points[leg - 1].at == body_.Start())
      clearance = std::min(clearance, keep_out.at_start);
    if (path_points[leg].at == body_.End()) clearance = std::min(clearance, keep_out.at_end);
    const double from = path_points[leg - 1].moment, to = std::min(until, path_points[leg].moment);
    if (!any) {
      if (const auto first = FirstWithin(motion, *keep_out.shape, clearance - kGraze, from, to))
        return first;
    } else if (ComesWithin(motion, *keep_out.shape, clearance - kGraze, from, to)) {
      return from;
    }
  }
  return std::nullopt;
}

std::optional<double> VisibilityGraph::FirstBreach(const Motion& motion, bool any) const {
  std::optional<double> first;
  const auto note = [&](std::optional<double> moment) {
    if (moment && *moment < first.value_or(2)) first = moment;
    return any && first;
  };
  bool crosses_going = false;
  for (const KeepOut& keep_out : keep_outs_) {
    if (!keep_out.solid) {
      crosses_going = crosses_going || ComesWithin(motion, *keep_out.shape, 0);
    } else if (note(FirstInKeepOut(motion, keep_out, first.value_or(1), any))) {
      return first;
    }
  }
  for (const EnemyLimit& enemy_limit : enemy_limits_) {
    if (note(FirstRequiredStop(motion, enemy_limit.stop_limit, first.value_or(1)))) return first;
  }
  if (crosses_going) {
    Breaches breaches;
    CheckGoing(around_, motion, breaches);
    for (const Breach& breach : breaches) note(breach.stop);
  }
  return first;
}

double VisibilityGraph::OpenShare(const Motion& motion) const {
  return FirstBreach(motion, false).value_or(1);
}

bool VisibilityGraph::IsOpen(const Motion& motion) const { return !FirstBreach(motion, true); }

bool VisibilityGraph::HasNoLawfulPath() const {
  const double slack = around_.context.Slack() + geometry::kLengthEpsilon;
  const auto is_barred = [&](const KeepOut& keep_out) {
    if (!keep_out.solid) return false;
    const bool mired = keep_out.shape != &table_edge_ && keep_out.at_start < -std::abs(slack) - 1;
    return mired || keep_out.at_end < std::min(keep_out.at_start, 0.0) - std::max(0.0, slack);
  };
  const auto is_too_near = [&](const EnemyLimit& enemy_limit) {
    return enemy_limit.stop_limit.sight.IsOpen() &&
           enemy_limit.at_end < std::min(enemy_limit.stop_limit.limit, enemy_limit.at_start) -
                                    enemy_limit.stop_limit.slack;
  };
  return std::any_of(keep_outs_.begin(), keep_outs_.end(), is_barred) ||
         std::any_of(enemy_limits_.begin(), enemy_limits_.end(), is_too_near);
}

// A* that tests a leg only when it is the most promising one left.
Ways ShortestWays(const VisibilityGraph& map, const std::vector<Waypoint>& waypoints, double range,
                  std::optional<Goal> sought) {
  const std::optional<std::size_t> goal = sought ? std::optional(sought->waypoint) : std::nullopt;
  const auto step = [&](std::size_t from, std::size_t to) {
    return waypoints[to].path_point.at - waypoints[from].path_point.at;
  };
  std::vector<ShortestPathNode> ways(waypoints.size());
  std::priority_queue<Leg> legs;
  const auto reach = [&](std::size_t here, ShortestPathNode way) {
    ways[here] = way;
    const Fan fan = FanAt(waypoints[here], step(way.before, here));
    // The two ends may be inside a keep-out by the tolerance, so their legs need not be quite taut.
    const double inside = here == 0 ? 3 : 0;
    for (std::size_t next = 1; next < waypoints.size(); ++next) {
      if (ways[next].length < kInfinity || (here == 0 && next == goal)) continue;
      const Vec leg = step(here, next);
      const double least_length = way.length + Norm(leg) + (goal ? Norm(step(next, *goal)) : 0);
      if (least_length <= range &&
          (next == goal || (IsTaut(waypoints[next], leg, inside) && fan.Holds(leg)))) {
        legs.push({least_length, here, next});
      }
    }
  };
  reach(0, {.length = 0});
  while (!legs.empty() && !(goal && ways[*goal].length < kInfinity)) {
    const Leg leg = legs.top();
    legs.pop();
    if (ways[leg.to].length < kInfinity) continue;
    if (sought && --sought->budget < 0) return {std::move(ways), true};
    if (map.IsOpen(
            {map.GetMovingUnit(), waypoints[leg.from].path_point, waypoints[leg.to].path_point})) {
      reach(leg.to, {ways[leg.from].length + Norm(step(leg.from, leg.to)), leg.from});
    }
  }
  return {std::move(ways)};
}

}  // namespace umpire::movement
