#include "rules/game/sets/travel.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "rules/game/queries/opposition.h"
#include "rules/geometry/shortest_path.h"
#include "rules/movement/motion.h"
#include "rules/movement/sweep.h"
#include "rules/table/shapes.h"

namespace umpire::sets {
namespace {

using geometry::Chain;
using geometry::Clearance;
using geometry::Shape;
using geometry::Vec;

double LengthOf(const Chain& path) {
  double length = 0;
  for (std::size_t i = 1; i < path.size(); ++i) length += Norm(path[i] - path[i - 1]);
  return length;
}

Chain FirstShareOf(const Chain& path, double share) {
  Chain part{path.front()};
  double left = LengthOf(path) * share;
  for (std::size_t i = 1; i < path.size() && (i == 1 || left > 0); ++i) {
    const double leg = Norm(path[i] - path[i - 1]);
    part.push_back(left < leg ? Mix(path[i - 1], path[i], left / leg) : path[i]);
    left -= leg;
  }
  return part;
}

double LengthInside(const geometry::Obstacle& area, Vec from, Vec to) {
  std::vector<double> cuts{0, 1};
  for (const Shape& edge : area.Pieces()) {
    const double share = Cross(edge.centre - from, edge.axis) / Cross(to - from, edge.axis);
    if (share > 0 && share < 1) cuts.push_back(share);
  }
  std::ranges::sort(cuts);
  double inside = 0;
  for (std::size_t i = 1; i < cuts.size(); ++i) {
    if (area.Encloses(Mix(from, to, (cuts[i - 1] + cuts[i]) / 2))) inside += cuts[i] - cuts[i - 1];
  }
  return inside * Norm(to - from);
}

// A way may be as near to a thing as its own ends are, which are judged by themselves.
void AddClearances(const geometry::Obstacle& shape, double distance, const Chain& ends,
                   double range, std::vector<Clearance>& all) {
  const geometry::Box near = geometry::BoundsOf(ends).Grown(range / 2 + distance);
  if (!near.Meets(shape.Bounds())) return;
  for (const Shape& piece : shape.Pieces()) {
    double kept = distance;
    for (const Vec end : ends) kept = std::min(kept, GapToLeg(piece, end, end));
    if (kept > 0) all.push_back({piece, kept});
  }
}

// Kuhn's augmenting paths. Gives, for each end, the start that goes there.
std::optional<std::vector<std::size_t>> MatchAll(
    std::size_t count, const std::function<bool(std::size_t, std::size_t)>& may) {
  std::vector<std::size_t> source(count, count);
  std::vector<bool> tried;
  const std::function<bool(std::size_t)> place = [&](std::size_t start) {
    for (std::size_t step = 0; step < count; ++step) {
      const std::size_t end = (start + step) % count;
      if (tried[end] || !may(start, end)) continue;
      tried[end] = true;
      if (source[end] < count && !place(source[end])) continue;
      source[end] = start;
      return true;
    }
    return false;
  };
  for (std::size_t start = 0; start < count; ++start) {
    tried.assign(count, false);
    if (!place(start)) return std::nullopt;
  }
  return source;
}

}  // namespace

Traveller::Traveller(const Stance& from, UnitPoses to,
                     const std::optional<std::vector<TablePoint>>& via, Millimetres range)
    : from_(from), to_(std::move(to)), range_(range) {
  const geometry::MovingUnit body(from.game.units[from.unit].bases, from.poses, to_);
  const geometry::Motion motion(body, geometry::ToChain(via.value_or(std::vector<TablePoint>())));
  if (via) seen_.resize(to_.size());
  for (std::size_t bend = 1; bend + 1 < motion.PathPoints().size(); ++bend) {
    const UnitPoses poses = motion.PosesAt(motion.PathPoints()[bend].moment);
    for (std::size_t i = 0; i < seen_.size(); ++i)
      seen_[i].push_back(geometry::ToVec(poses[i].pose.at));
  }
  movement::MoveContext context = MoveContextAt(from.game, from.state, from.unit, from.poses);
  context.others.clear();
  going_ = movement::Surroundings(context, motion.Bounds().Grown(range.value)).going;
}

Millimetres Traveller::Surcharge(Vec from, Vec to) const {
  const std::map<Going, double>& costs = from_.game.rules.set->travel.cost;
  Millimetres more;
  for (const movement::BadGoing& ground : going_) {
    if (costs.contains(ground.going))
      more += Millimetres{LengthInside(ground.shape, from, to)} * (costs.at(ground.going) - 1);
  }
  return more;
}

Journey Traveller::Costed(std::size_t i, Chain path, Pose end) const {
  const Travel& travel = from_.game.rules.set->travel;
  Journey journey{.length = {LengthOf(path)}};
  // No point of a round base can be told from another, so it turns for nothing.
  if (std::max(travel.measure, from_.game.rules.measure_moves) == MeasureMoves::kFurthestPoint &&
      from_.BaseAt(i).shape != BaseShape::kRound) {
    const geometry::MovingUnit body(from_.game.units[from_.unit].bases, {from_.poses[i]},
                                    {{from_.poses[i].base, end}});
    journey.length = {geometry::Motion(body, Chain(path.begin() + 1, path.end() - 1))
                          .Length(MeasureMoves::kFurthestPoint)};
  }
  const auto rounded = [&](Millimetres cost) {
    if (!travel.round_up_to) return cost;
    return *travel.round_up_to *
           std::ceil((cost - from_.game.rules.tolerance - 1e-6_mm) / *travel.round_up_to);
  };
  // The bends of an unseen way stand for a curve, so all of it is one leg.
  Millimetres leg = journey.length - Millimetres{LengthOf(path)};
  for (std::size_t end_of_leg = 1; end_of_leg < path.size(); ++end_of_leg) {
    leg += Millimetres{Norm(path[end_of_leg] - path[end_of_leg - 1])} +
           Surcharge(path[end_of_leg - 1], path[end_of_leg]);
    if (!seen_.empty() || end_of_leg + 1 == path.size())
      journey.cost += rounded(std::exchange(leg, 0_mm));
  }
  journey.path = std::move(path);
  return journey;
}

// A base may turn as it likes on an unseen way, so it passes wherever its narrowest width does.
Journey Traveller::Cheapest(std::size_t i, const std::vector<Party>& parties, Measuring measuring,
                            bool& is_lawful) const {
  const Chain ends{geometry::ToVec(from_.poses[i].pose.at), geometry::ToVec(to_[i].pose.at)};
  const double radius = Inradius(geometry::ShapeOf(from_.BaseAt(i), {}));
  const double range = LengthOf(ends) + range_.value;
  std::vector<Clearance> things;
  for (const Party& party : parties)
    AddClearances(party.shape, party.limit.value + radius, ends, range, things);
  const auto way_round = [&](double longest) -> std::optional<Journey> {
    std::optional<Chain> path = ShortestPath(
        ends[0], ends[1], things, geometry::BoundsOf(from_.game.table).Grown(-radius), longest);
    if (!path) return std::nullopt;
    path->insert(path->begin(), ends[0]);
    path->push_back(ends[1]);
    return Costed(i, std::move(*path), to_[i].pose);
  };
  const bool is_blocked = std::ranges::any_of(things, [&](const Clearance& thing) {
    return measuring.Breaks({thing.distance - GapToLeg(thing.shape, ends[0], ends[1])});
  });
  const std::optional<Journey> lawful =
      is_blocked ? way_round(range) : Costed(i, ends, to_[i].pose);
  is_lawful = lawful.has_value();
  if (!lawful) return Costed(i, ends, to_[i].pose);
  if (lawful->cost <= lawful->length + 1e-6_mm) return *lawful;
  for (const movement::BadGoing& ground : going_) {
    if (!ground.shape.Encloses(ends[0]) && !ground.shape.Encloses(ends[1]))
      AddClearances(ground.shape, 0.01, ends, range, things);
  }
  const std::optional<Journey> on_good_going = way_round(lawful->cost.value);
  return on_good_going && on_good_going->cost < lawful->cost ? *on_good_going : *lawful;
}

void Traveller::CheckPath(std::size_t i, const Journey& journey, const std::vector<Party>& parties,
                          Measuring measuring, std::vector<Excess>& all) const {
  const geometry::MovingUnit body(from_.game.units[from_.unit].bases, {from_.poses[i]}, {to_[i]});
  const geometry::Motion motion(body, Chain(journey.path.begin() + 1, journey.path.end() - 1));
  for (const Party& party : parties) {
    if (!motion.Bounds()
             .Grown((party.limit + measuring.plus_minus).value)
             .Meets(party.shape.Bounds()))
      continue;
    const geometry::Approach approach = ClosestApproach(motion, party.shape);
    const geometry::Nearest nearest = party.shape.NearestTo(motion.ShapesAt(approach.moment));
    const Span span{geometry::ToPoint(nearest.from), geometry::ToPoint(nearest.to)};
    const double at_start = party.shape.GapTo(motion.ShapesAt(0));
    if (std::holds_alternative<UnitId>(party.subject)) {
      // A base that starts too close may draw away.
      if (at_start < party.limit.value && !measuring.Breaks({at_start - approach.gap})) continue;
      KeepWorst(all,
                {Rule::kTooClose, party.limit - Millimetres{std::max(approach.gap, 0.0)},
                 party.limit, party.subject, span,
                 "passes {by} too close to {with}, and must keep {limit} away", to_[i].assumed},
                measuring);
    } else if (at_start > -measuring.tolerance.value) {
      KeepWorst(all,
                {Rule::kImpassable,
                 {-std::min(approach.gap, nearest.distance)},
                 std::nullopt,
                 party.subject,
                 span,
                 "enters {with}, which is impassable to it",
                 to_[i].assumed},
                measuring);
    }
  }
}

std::vector<Journey> Traveller::Journeys(const std::vector<GapTest>& stays, Measuring measuring,
                                         std::vector<Excess>& all) const {
  std::vector<Party> parties;
  for (const GapTest& test : stays)
    std::ranges::move(PartiesTo(test, from_), std::back_inserter(parties));
  for (const movement::BadGoing& ground : going_) {
    if (ground.going == Going::kImpassable && !from_.game.rules.set->kinds.empty())
      parties.push_back({ground.id, ground.shape, 0_mm});
  }
  std::vector<Journey> journeys;
  journeys.reserve(to_.size());
  for (std::size_t i = 0; i < to_.size(); ++i) {
    bool is_lawful = false;
    if (seen_.empty()) {
      journeys.push_back(Cheapest(i, parties, measuring, is_lawful));
    } else {
      Chain path = seen_[i];
      path.insert(path.begin(), geometry::ToVec(from_.poses[i].pose.at));
      path.push_back(geometry::ToVec(to_[i].pose.at));
      journeys.push_back(Costed(i, std::move(path), to_[i].pose));
    }
    if (!is_lawful) CheckPath(i, journeys.back(), parties, measuring, all);
  }
  if (!from_.game.rules.set->kinds.empty()) CheckGround(measuring, all);
  return journeys;
}

void Traveller::CheckGround(Measuring measuring, std::vector<Excess>& all) const {
  for (const movement::BadGoing& ground : going_) {
    for (std::size_t i = 0; i < to_.size() && ground.going == Going::kImpassable; ++i) {
      const Millimetres depth{-ground.shape.GapTo(geometry::ShapeOf(from_.BaseAt(i), to_[i].pose))};
      KeepWorst(all,
                {Rule::kImpassable, depth, std::nullopt, ground.id, std::nullopt,
                 "stands in {with}, which is impassable to it", to_[i].assumed},
                measuring);
    }
  }
}

Pose Traveller::PoseAt(std::size_t i, const Journey& journey, double share) const {
  const Degrees facing = from_.poses[i].pose.facing;
  if (share >= 1) return to_[i].pose;
  return {geometry::ToPoint(FirstShareOf(journey.path, share).back()),
          Bearing(facing + TurnBetween(facing, to_[i].pose.facing) * share)};
}

double Traveller::ShareFor(std::size_t i, const Journey& journey, Millimetres allowance) const {
  if (journey.cost <= allowance) return 1;
  return geometry::BisectLastFalse(0, 1, 20, [&](double share) {
    return Costed(i, FirstShareOf(journey.path, share), PoseAt(i, journey, share)).cost >
           allowance + 1e-6_mm;
  });
}

UnitPoses WithLikeBasesSwapped(const Stance& from, const UnitPoses& to) {
  const auto within = [&](double longest) {
    return MatchAll(to.size(), [&](std::size_t start, std::size_t end) {
      const Base &a = from.BaseAt(start), &b = from.BaseAt(end);
      return a.shape == b.shape && a.frontage == b.frontage && a.depth == b.depth &&
             Distance(from.poses[start].pose.at, to[end].pose.at).value <= longest;
    });
  };
  double own = 0;
  for (std::size_t i = 0; i < to.size(); ++i)
    own = std::max(own, Distance(from.poses[i].pose.at, to[i].pose.at).value);
  const double least =
      geometry::BisectLastFalse(own, 0, 14, [&](double longest) { return !within(longest); });
  if (least == own) return from.poses;
  const std::vector<std::size_t> source = within(least).value();
  UnitPoses swapped = from.poses;
  for (std::size_t end = 0; end < to.size(); ++end)
    swapped[end].pose = from.poses[source[end]].pose;
  return swapped;
}

}  // namespace umpire::sets
