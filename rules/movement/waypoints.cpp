// Where a shortest lawful path may bend. For a unit that does not turn, those are the corners of
// each obstacle grown by each base. For one that turns, the same are taken at several stages of
// the turn, with a margin, and some points in the open are added.
#include <map>

#include "rules/movement/critical_distance.h"
#include "rules/movement/visibility_graph.h"

namespace umpire::movement {

using geometry::Chain;
using geometry::MovingBase;
using geometry::PathPoint;
using geometry::Shape;
using geometry::Vec;

class VisibilityGraph::WaypointFinder {
 public:
  explicit WaypointFinder(const VisibilityGraph& map)
      : map_(map),
        body_(map.body_),
        turning_(body_.MaxTurnDisplacement() > 1),
        stages_(std::clamp(static_cast<int>(std::ceil(body_.MaxTurnDisplacement() / 4)), 1, 8)),
        margin_(body_.MaxTurnDisplacement() / (2 * stages_)) {}

  std::vector<Waypoint> FindAll() {
    waypoints_.push_back({{.at = body_.Start()}});
    if (map_.has_end_) waypoints_.push_back({{.at = body_.End(), .turned = 1}});
    for (const KeepOut& keep_out : map_.keep_outs_)
      AddContour({*keep_out.shape, keep_out.clearance});
    for (const EnemyLimit& enemy_limit : map_.enemy_limits_) AddEnemyLimit(enemy_limit);
    if (turning_) AddOpenGround();
    return std::move(waypoints_);
  }

 private:
  [[nodiscard]] double LengthVia(Vec at) const {
    return Norm(at - body_.Start()) + (map_.has_end_ ? Norm(at - body_.End()) : 0);
  }

  // As far through its turn as it would be if the path had no other bend.
  [[nodiscard]] PathPoint PointAt(Vec at) const {
    const double whole = LengthVia(at);
    return {.at = at, .turned = whole > 0 ? Norm(at - body_.Start()) / whole : 0};
  }

  [[nodiscard]] bool IsClear(const PathPoint& path_point) const {
    for (const MovingBase& moving : body_.MovingBases()) {
      const Shape base = moving.At(path_point.at, path_point.turned);
      for (const KeepOut& keep_out : map_.keep_outs_) {
        if (keep_out.solid &&
            BoundsOf(base).Grown(keep_out.clearance).Meets(keep_out.shape->Bounds()) &&
            keep_out.shape->GapTo(base) < keep_out.clearance - geometry::kLengthEpsilon) {
          return false;
        }
      }
    }
    const std::vector<Shape> bases = body_.ShapesAt(path_point.at, path_point.turned);
    return std::none_of(map_.enemy_limits_.begin(), map_.enemy_limits_.end(),
                        [&](const EnemyLimit& enemy_limit) {
                          return enemy_limit.stop_limit.sight.IsOpen() &&
                                 enemy_limit.stop_limit.enemy->GapTo(bases) <
                                     std::min(enemy_limit.stop_limit.limit, enemy_limit.at_start) -
                                         enemy_limit.stop_limit.slack;
                        });
  }

  void Offer(Vec at, Waypoint waypoint = {}) {
    if (turning_) waypoint = {};
    waypoint.path_point = PointAt(at);
    if (LengthVia(at) > map_.range_ || !IsClear(waypoint.path_point)) return;
    const auto key = std::pair(std::llround(at.x * 1000), std::llround(at.y * 1000));
    const auto [known, is_new] = known_.emplace(key, waypoints_.size());
    if (is_new) {
      waypoints_.push_back(waypoint);
      return;
    }
    // Two edges meet here, and the corner is as wide as both together. If that is no corner, the
    // place is in a gap with no room to spare.
    Waypoint& corner = waypoints_[known->second];
    if (Cross(corner.back, waypoint.back) > 0) corner.back = waypoint.back;
    if (Cross(corner.on, waypoint.on) < 0) corner.on = waypoint.on;
    if (Cross(corner.on, corner.back) < geometry::kLengthEpsilon) corner = {corner.path_point};
  }

  // The places at one distance from one obstacle.
  struct Contour {
    const geometry::Obstacle& obstacle;
    double clearance;
    const CriticalDistanceLimit* screened =
        nullptr;         // Of an enemy that is not in sight from everywhere.
    bool inner = false;  // It can be reached only under cover.
  };

  void AddContour(const Contour& contour) {
    const std::size_t before = waypoints_.size();
    const int edges_before = edges_of_cover_;
    for (const Shape& piece : contour.obstacle.Pieces()) {
      if (!BoundsOf(piece).Grown(contour.clearance).Meets(map_.within_)) continue;
      for (const MovingBase& moving : body_.MovingBases()) {
        for (int stage = 0; stage < stages_; ++stage) {
          const Shape base = moving.At({}, (stage + 0.5) / stages_);
          Chain ring = MinkowskiOutline(piece, base, contour.clearance + margin_,
                                        std::max(map_.sag_, margin_ / 2));
          for (Vec& corner : ring) corner = corner - base.centre;
          AddRing(contour, ring, stage);
        }
      }
    }
    for (std::size_t i = before; i < waypoints_.size(); ++i)
      waypoints_[i].on_inner_contour = contour.inner;
    // An inner contour is joined only where it leaves cover.
    if (contour.inner && !map_.has_end_ && edges_of_cover_ == edges_before) {
      waypoints_.resize(before);
      std::erase_if(known_, [&](const auto& known) { return known.second >= before; });
    }
  }

  void AddRing(const Contour& contour, const Chain& ring, int stage) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec at = ring[i];
      const Vec back = ring[(i + ring.size() - 1) % ring.size()];
      const Vec on = ring[(i + 1) % ring.size()];
      if (LengthVia(at) > map_.range_ + 2 * Norm(on - at) ||
          (turning_ && std::abs(PointAt(at).turned * stages_ - stage - 0.5) > 0.6)) {
        continue;
      }
      const bool outermost = IsOutermost(contour, at);
      if (!outermost && !(contour.screened && IsOutermost(contour, on))) continue;
      const bool seen = IsSeen(contour, at);
      if (seen != IsSeen(contour, on))
        AddEdgeOfCover(contour, seen ? on : at, seen ? at : on, !seen);
      if (seen && outermost) Offer(at, {.back = Normalized(back - at), .on = Normalized(on - at)});
    }
  }

  // The last place from which the enemy is not seen. From an inner contour, a unit that comes into
  // view there can only follow it or draw off.
  void AddEdgeOfCover(const Contour& contour, Vec unseen, Vec seen, bool anticlockwise) {
    const double share = geometry::BisectLastFalse(
        0, 1, 8, [&](double part) { return IsSeen(contour, Mix(unseen, seen, part)); });
    const Vec at = Mix(unseen, seen, share);
    const double outwards = anticlockwise ? -1 : 1;
    const Fan drawing_off{Rotated(seen - unseen, -outwards * 0.01),
                          outwards * 0.55 * geometry::kPi};
    const std::size_t before = waypoints_.size();
    if (IsOutermost(contour, at)) Offer(at, {.fan = contour.inner ? drawing_off : Fan{}});
    if (waypoints_.size() > before) ++edges_of_cover_;
  }

  [[nodiscard]] bool IsSeen(const Contour& contour, Vec at) const {
    return !contour.screened ||
           SeesEnemy(*contour.screened, body_.ShapesAt(at, PointAt(at).turned));
  }

  // Whether the place is outside the rings of the obstacle's other pieces, and of other bases.
  [[nodiscard]] bool IsOutermost(const Contour& contour, Vec at) const {
    return contour.obstacle.GapTo(body_.ShapesAt(at, PointAt(at).turned)) >=
           contour.clearance - geometry::kLengthEpsilon;
  }

  // Under cover a unit may come inside the limit, and then hold whatever distance it has reached.
  void AddEnemyLimit(const EnemyLimit& enemy_limit) {
    const CriticalDistanceLimit& stop_limit = enemy_limit.stop_limit;
    const CriticalDistanceLimit* screened = stop_limit.sight.IsOpen() ? nullptr : &stop_limit;
    const double outer = SeesEnemy(stop_limit, map_.start_)
                             ? std::min(stop_limit.limit, enemy_limit.at_start)
                             : stop_limit.limit;
    AddContour({*stop_limit.enemy, outer, screened});
    if (!screened) return;
    if (enemy_limit.at_end < stop_limit.limit)
      AddContour({*stop_limit.enemy, enemy_limit.at_end - 0.1, screened, true});
    if (turning_) return;
    // A search for one end has that end's own contour. A drawing needs every distance that can be
    // held.
    const double spacing = map_.has_end_ ? outer / 5 : kContourSpacing;
    const double nearest = std::max(enemy_limit.at_start - map_.range_, spacing / 2);
    for (int i = 1; outer - i * spacing > nearest; ++i) {
      AddContour({*stop_limit.enemy, outer - i * spacing, screened, true});
    }
  }

  // A unit may have to step away from something before it has room to turn.
  void AddOpenGround() {
    const Vec middle = Mix(body_.Start(), body_.End(), 0.5);
    const Vec along = Normalized(body_.End() - body_.Start());
    for (int spoke = 0; spoke < 8; ++spoke) {
      const Vec direction = Rotated(along, spoke * geometry::kPi / 4);
      for (const double share : {0.15, 0.3, 0.45})
        Offer(middle + direction * (share * map_.range_));
      for (const Vec end : {body_.Start(), body_.End()}) {
        Offer(end + direction * std::min(body_.MaxTurnDisplacement() / 2, map_.range_ / 10));
      }
    }
  }

  const VisibilityGraph& map_;
  const geometry::MovingUnit& body_;
  bool turning_;
  int stages_;
  double margin_;
  int edges_of_cover_ = 0;
  std::vector<Waypoint> waypoints_;
  std::map<std::pair<long long, long long>, std::size_t> known_;
};

std::vector<Waypoint> VisibilityGraph::Waypoints() const { return WaypointFinder(*this).FindAll(); }

}  // namespace umpire::movement
