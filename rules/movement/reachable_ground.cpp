// The ground that a unit may reach. From its place, and from each waypoint that it can get to, rays
// run out until they meet a limit or the move is used up. The fans that they make are joined.
#include "rules/movement/reachable_ground.h"

#include "rules/geometry/clipping.h"
#include "rules/movement/visibility_graph.h"

namespace umpire::movement {
namespace {

using geometry::Box;
using geometry::Chain;
using geometry::MovingUnit;
using geometry::Shape;
using geometry::Vec;

constexpr double kOutlinePrecision = 0.4;  // Millimetres.

class RayFan {
 public:
  RayFan(const VisibilityGraph& map, Vec apex, const Fan& fan, double range)
      : map_(map), apex_(apex), fan_(fan), range_(range) {}

  // Rays are also aimed at the `tips`, so that no corner slips between two.
  Chain Outline(const Chain& tips) {
    const double sweep = std::abs(fan_.sweep);
    const int count = static_cast<int>(std::ceil(sweep * std::sqrt(range_) / 2.5));
    std::vector<double> angles;
    for (int i = 0; i <= count; ++i) angles.push_back(sweep * i / count);
    for (const Vec tip : tips) {
      if (tip == apex_ || Norm(tip - apex_) > range_ || !fan_.Holds(tip - apex_)) continue;
      const double angle = AngleBetween(fan_.first, tip - apex_) * Side();
      angles.push_back(angle < 0 ? angle + 2 * geometry::kPi : angle);
    }
    std::sort(angles.begin(), angles.end());
    outline_ = {Cast(0).end};
    Ray before{0, outline_.back()};
    for (const double angle : angles) {
      if ((angle - before.angle) * range_ < kOutlinePrecision / 10) continue;
      const Ray ray = Cast(angle);
      Fill(before, ray);
      before = ray;
    }
    if (sweep < 2 * geometry::kPi) {
      outline_.push_back(apex_);
    } else {
      outline_.pop_back();
    }
    return std::move(outline_);
  }

 private:
  struct Ray {
    double angle;
    Vec end;
  };

  [[nodiscard]] double Side() const { return fan_.sweep < 0 ? -1 : 1; }

  [[nodiscard]] Ray Cast(double angle) const {
    const Vec step = Rotated(Normalized(fan_.first), angle * Side()) * range_;
    const double share = map_.OpenShare({map_.GetMovingUnit(), {apex_}, {apex_ + step}});
    // Never quite nothing, so that the outline does not touch itself.
    return {angle, apex_ + step * std::max(share, 1e-4 / range_)};
  }

  // Adds the outline after `from`, up to and with `to`.
  void Fill(const Ray& from, const Ray& to) {
    const double longest = std::max(Norm(from.end - apex_), Norm(to.end - apex_));
    if ((to.angle - from.angle) * longest > kOutlinePrecision) {
      const Ray middle = Cast((from.angle + to.angle) / 2);
      const Vec chord = Mix(from.end, to.end, NearestShare(from.end, to.end, middle.end));
      const bool even = Norm(from.end - to.end) < 12 * (to.angle - from.angle) * longest;
      if (!even || Norm(chord - middle.end) > kOutlinePrecision) {
        Fill(from, middle);
        Fill(middle, to);
        return;
      }
      outline_.push_back(middle.end);
    }
    outline_.push_back(to.end);
  }

  const VisibilityGraph& map_;
  Vec apex_;
  Fan fan_;
  double range_;
  Chain outline_;
};

// The last leg to a waypoint on an inner contour, and the longest ray on from it.
struct Track {
  Vec before, at, tip;
};

// Between two enemies, the open rays from an inner contour may all run one way. The lawful ground
// is then a band of parallel tracks, one for each distance, and is filled between those tried.
void FillBetweenTracks(const std::vector<Track>& tracks, std::vector<Chain>& rings) {
  const auto are_near = [](Vec a, Vec b) { return Norm(a - b) <= 2 * kContourSpacing; };
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    for (std::size_t k = 0; k < i; ++k) {
      const Track &a = tracks[i], &b = tracks[k];
      if (!are_near(a.at, b.at)) continue;
      if (are_near(a.before, b.before)) rings.push_back({a.before, a.at, b.at, b.before});
      const double length = std::min(Norm(a.tip - a.at), Norm(b.tip - b.at));
      const Vec a_tip = a.at + Normalized(a.tip - a.at) * length;
      const Vec b_tip = b.at + Normalized(b.tip - b.at) * length;
      if (length > 1 && are_near(a_tip, b_tip)) rings.push_back({a.at, a_tip, b_tip, b.at});
    }
  }
}

Region GroundByPaths(const VisibilityGraph& map, double range) {
  const std::vector<Waypoint> waypoints = map.Waypoints();
  const std::vector<ShortestPathNode> ways =
      ShortestWays(map, waypoints, range, std::nullopt).nodes;
  Chain tips;
  for (const Waypoint& waypoint : waypoints) {
    if (waypoint.IsCorner() && Dot(waypoint.back, waypoint.on) > -0.95) {
      tips.push_back(waypoint.path_point.at);
    }
  }
  std::vector<Chain> fans;
  std::vector<Track> tracks;
  for (std::size_t i = 0; i < waypoints.size(); ++i) {
    const double left = range - ways[i].length;
    if (left < kOutlinePrecision) continue;
    const Vec at = waypoints[i].path_point.at;
    const Vec incoming = at - waypoints[ways[i].before].path_point.at;
    fans.push_back(RayFan(map, at, FanAt(waypoints[i], incoming), left).Outline(tips));
    if (!waypoints[i].on_inner_contour) continue;
    const Vec tip = std::ranges::max(fans.back(), {}, [&](Vec end) { return Norm(end - at); });
    tracks.push_back({at - incoming, at, tip});
  }
  FillBetweenTracks(tracks, fans);
  return geometry::Union(fans);
}

// Keeps those places for the first base's centre at which every base is wholly on `seen` (M6).
Region InFullView(Region ground, const MovingUnit& body, const Region& seen, const Box& within) {
  const geometry::Obstacle edges = geometry::ObstacleOf(seen);
  std::vector<Chain> astride;
  for (const geometry::MovingBase& base : body.MovingBases()) {
    const TableVector offset = ToPoint(base.shape.centre) - TablePoint{};
    Region shifted = seen;
    for (Patch& patch : shifted) {
      for (TablePoint& corner : patch.outline) corner = corner - offset;
      for (Outline& hole : patch.holes) {
        for (TablePoint& corner : hole) corner = corner - offset;
      }
    }
    ground = geometry::Intersection(ground, shifted);
    for (Shape edge : edges.Pieces()) {
      if (!BoundsOf(edge).Meets(within)) continue;
      edge.centre = edge.centre - base.shape.centre;
      astride.push_back(MinkowskiOutline(edge, base.shape, 0, kOutlinePrecision / 2));
    }
  }
  return geometry::Difference(ground, geometry::Union(astride));
}

}  // namespace

Region ReachableGround(const MoveContext& context, const UnitPoses& from) {
  const MovingUnit body(context.mover.bases, from, from);
  const double range = context.longest_move.value;
  const geometry::Box within = GroundInRange(body, range, false);
  const Surroundings around(context, within);
  const VisibilityGraph map(around, body, range, false);
  if (map.HasNoLawfulPath()) return {};
  Region ground = GroundByPaths(map, range);
  if (around.context.segment == Segment::kContested) {
    if (const std::optional<Region> seen = SeenAtSegmentStart(around, within.Grown(1))) {
      ground = InFullView(std::move(ground), body, *seen, within);
    }
  }
  return geometry::Tidied(ground, 0.05);
}

}  // namespace umpire::movement
