#include "rules/movement/motion.h"

#include <array>
#include <cassert>

namespace umpire::geometry {
namespace {

// Anticlockwise. An exact about-turn goes to the right, and rounding error is no turn.
double ShorterTurn(Degrees from, Degrees to) {
  const Degrees turn = TurnBetween(from, to);
  if (Abs(turn) < 1e-9_deg) return 0;
  return Abs(turn) > 180_deg - 1e-9_deg ? -kPi : -ToRadians(turn);
}

MovingBase MovingBaseOf(const std::vector<Base>& bases, const UnitPoses& from, const UnitPoses& to,
                        std::size_t i) {
  const Pose lead_from = from.front().pose;
  const Pose lead_to = to.front().pose;
  MovingBase base{.base = from[i].base, .shape = ShapeOf(bases.at(from[i].base), from[i].pose)};
  base.shape.centre = base.shape.centre - ToVec(lead_from.at);
  base.unit_turn = ShorterTurn(lead_from.facing, lead_to.facing);
  base.turn = base.unit_turn + ShorterTurn(from[i].pose.facing - lead_from.facing,
                                           to[i].pose.facing - lead_to.facing);
  const Vec offset = Rotated(ToVec(to[i].pose.at) - ToVec(lead_to.at), -base.unit_turn);
  base.drift = offset - base.shape.centre;
  const double arm = std::max(Norm(offset), Norm(base.shape.centre));
  const double corner = base.shape.reach - base.shape.radius;
  const double wheel = std::abs(base.unit_turn);
  base.sway = wheel * arm + Norm(base.drift) + std::abs(base.turn) * corner;
  base.bend = wheel * (wheel * arm + 2 * Norm(base.drift)) + base.turn * base.turn * corner;
  return base;
}

// The points of a base, from its centre, among which is the one that goes furthest.
Chain MeasuredPoints(const MovingBase& base, MeasureMoves measure) {
  if (measure == MeasureMoves::kCentre || base.turn == 0) return {Vec{}};
  const bool curved = base.shape.oval || base.shape.radius > 0;
  const int count = curved ? 96 : 4;
  Chain points;
  for (int i = 0; i < count; ++i) {
    const Vec direction = Rotated(base.shape.axis, 2 * kPi * (i + (curved ? 0 : 0.5)) / count);
    points.push_back(Support(base.shape, direction) - base.shape.centre);
  }
  return points;
}

// Adds to each point's length its path over one leg, by Gauss's three-point rule on short spans.
void AddLeg(const MovingBase& base, const Chain& points, const PathPoint& from, const PathPoint& to,
            std::vector<double>& lengths) {
  struct Node {
    double place, weight;
  };
  constexpr std::array<Node, 3> kNodes{
      {{0.1127016653792583, 5.0 / 18}, {0.5, 8.0 / 18}, {0.8872983346207417, 5.0 / 18}}};
  const double rate = to.turned - from.turned;
  const double angle = std::abs(rate) * std::max(std::abs(base.turn), std::abs(base.unit_turn));
  const int spans = 1 + static_cast<int>(angle / 0.1);
  for (int span = 0; span < spans; ++span) {
    for (const Node& node : kNodes) {
      const double turned = from.turned + rate * (span + node.place) / spans;
      const Vec arm = base.shape.centre + base.drift * turned;
      const Vec swing = Rotated(base.drift + LeftOf(arm) * base.unit_turn, base.unit_turn * turned);
      const Vec velocity = to.at - from.at + swing * rate;
      const Vec spin = Rotated({0, base.turn * rate}, base.turn * turned);
      for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec own = spin * points[i].x + LeftOf(spin) * points[i].y;
        lengths[i] += Norm(velocity + own) * node.weight / spans;
      }
    }
  }
}

}  // namespace

Shape MovingBase::At(Vec lead, double turned) const { return At(lead, turned, WheelAt(turned)); }

Shape MovingBase::At(Vec lead, double turned, Vec wheel) const {
  Shape placed = shape;
  placed.centre = CentreAt(lead, turned, wheel);
  placed.axis = turn == unit_turn ? Rotated(shape.axis, wheel) : Rotated(shape.axis, turn * turned);
  return placed;
}

MovingUnit::MovingUnit(const std::vector<Base>& bases, UnitPoses from, UnitPoses to, bool seen_only)
    : from_(std::move(from)), to_(std::move(to)) {
  assert(!from_.empty() && from_.size() == to_.size());
  for (std::size_t i = 0; i < from_.size(); ++i) {
    every_base_.push_back(MovingBaseOf(bases, from_, to_, i));
    if (!seen_only || !(from_[i].assumed || to_[i].assumed)) bases_.push_back(every_base_.back());
  }
  if (bases_.empty()) bases_ = every_base_;
  for (const MovingBase& base : bases_) sway_ = std::max(sway_, base.sway);
}

std::vector<Shape> MovingUnit::ShapesAt(Vec lead, double turned) const {
  std::vector<Shape> shapes;
  shapes.reserve(bases_.size());
  const Vec wheel = WheelAt(turned);
  for (const MovingBase& base : bases_) shapes.push_back(base.At(lead, turned, wheel));
  return shapes;
}

UnitPoses MovingUnit::PosesAt(Vec lead, double turned) const {
  UnitPoses poses = to_;
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const MovingBase& base = every_base_[i];
    poses[i].pose = {ToPoint(base.At(lead, turned).centre),
                     Bearing(from_[i].pose.facing - FromRadians(base.turn * turned))};
  }
  return poses;
}

Motion::Motion(const MovingUnit& body, const Chain& via)
    : body_(&body), path_points_{{body.Start()}} {
  const auto go_to = [&](Vec at) {
    path_points_.push_back({at, path_points_.back().moment + Norm(at - path_points_.back().at)});
  };
  for (const Vec at : via) {
    if (Norm(at - path_points_.back().at) > kLengthEpsilon) go_to(at);
  }
  if (path_points_.size() > 1 && Norm(body.End() - path_points_.back().at) <= kLengthEpsilon)
    path_points_.pop_back();
  go_to(body.End());
  const double length = path_points_.back().moment;
  for (PathPoint& path_point : path_points_)
    path_point.turned = path_point.moment = length > 0 ? path_point.moment / length : 0;
  path_points_.back().turned = path_points_.back().moment = 1;
  FindBounds();
}

Motion::Motion(const MovingUnit& body, PathPoint from, PathPoint to)
    : body_(&body), path_points_{{from.at, 0, from.turned}, {to.at, 1, to.turned}} {
  FindBounds();
}

void Motion::FindBounds() {
  for (PathPoint& point : path_points_) {
    point.wheel = body_->WheelAt(point.turned);
    for (const MovingBase& base : body_->MovingBases())
      bounds_.Add(BoundsOf(base.At(point.at, point.turned, point.wheel)).Grown(base.bend / 8));
  }
}

Chain Motion::Path() const {
  Chain path;
  for (const PathPoint& path_point : path_points_) path.push_back(path_point.at);
  return path;
}

PathPoint Motion::PointAt(double moment) const {
  const auto after =
      std::partition_point(path_points_.begin() + 1, path_points_.end() - 1,
                           [&](const PathPoint& path_point) { return path_point.moment < moment; });
  const PathPoint& before = *(after - 1);
  return Mix(before, *after, (moment - before.moment) / (after->moment - before.moment));
}

std::vector<Shape> Motion::ShapesAt(double moment) const {
  const PathPoint path_point = PointAt(moment);
  return body_->ShapesAt(path_point.at, path_point.turned);
}

UnitPoses Motion::PosesAt(double moment) const {
  const PathPoint path_point = PointAt(moment);
  return body_->PosesAt(path_point.at, path_point.turned);
}

double Motion::MomentNearest(Vec point) const {
  PathPoint best = path_points_.front();
  for (std::size_t i = 1; i < path_points_.size(); ++i) {
    const PathPoint& a = path_points_[i - 1];
    const PathPoint path_point =
        Mix(a, path_points_[i], NearestShare(a.at, path_points_[i].at, point));
    if (Norm(path_point.at - point) < Norm(best.at - point) - kLengthEpsilon) best = path_point;
  }
  return best.moment;
}

double Motion::Length(MeasureMoves measure, double until) const {
  double longest = 0;
  for (const MovingBase& base : body_->MovingBases()) {
    const Chain points = MeasuredPoints(base, measure);
    std::vector<double> lengths(points.size());
    for (std::size_t i = 1; i < path_points_.size() && path_points_[i - 1].moment < until; ++i) {
      const PathPoint end = path_points_[i].moment <= until ? path_points_[i] : PointAt(until);
      AddLeg(base, points, path_points_[i - 1], end, lengths);
    }
    longest = std::max(longest, *std::max_element(lengths.begin(), lengths.end()));
  }
  return longest;
}

}  // namespace umpire::geometry
