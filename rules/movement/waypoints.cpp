// Where a shortest lawful path may bend. For a unit that does not turn, those are the corners of
// each obstacle grown by each base. For one that turns, the same are taken at several stages of
// the turn, with a margin, and some points in the open are added.
#include <map>
#include <set>

#include "rules/geometry/exposure.h"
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
        turning_(body_.Turns()),
        stages_(std::clamp(static_cast<int>(std::ceil(body_.MaxTurnDisplacement() / 4)), 1, 8)),
        margin_(body_.MaxTurnDisplacement() / (2 * stages_)),
        spacing_(turning_ && body_.MovingBases().size() > kFewBases ? std::max(margin_ * 2, 6.0)
                                                                    : 0) {}

  std::vector<Waypoint> FindAll() {
    waypoints_.push_back({{.at = body_.Start()}});
    if (map_.has_end_) waypoints_.push_back({{.at = body_.End(), .turned = 1}});
    if (!std::ranges::all_of(map_.enemy_limits_,
                             [&](const EnemyLimit& limit) { return MayCloseToEnd(limit); }))
      return std::move(waypoints_);
    for (const KeepOut& keep_out : map_.keep_outs_)
      AddContour({*keep_out.shape, keep_out.clearance});
    for (const EnemyLimit& enemy_limit : map_.enemy_limits_) AddEnemyLimit(enemy_limit);
    if (turning_) AddOpenGround();
    return std::move(waypoints_);
  }

 private:
  static constexpr std::size_t kFewBases = 3;
  using Cell = std::pair<long long, long long>;
  static Cell CellOf(Vec at, double side) {
    return {std::llround(at.x / side), std::llround(at.y / side)};
  }

  [[nodiscard]] double LengthVia(Vec at) const {
    return Norm(at - body_.Start()) + (map_.has_end_ ? Norm(at - body_.End()) : 0);
  }

  // As far through its turn as it would be if the path had no other bend.
  [[nodiscard]] PathPoint PointAt(Vec at) const {
    const double whole = LengthVia(at);
    return {.at = at, .turned = whole > 0 ? Norm(at - body_.Start()) / whole : 0};
  }

  // Whether any base would be nearer to the obstacle than `gap`. The one that was so last time is
  // tried first.
  [[nodiscard]] bool IsNearer(const PathPoint& point, const geometry::Obstacle& obstacle,
                              double gap) {
    const std::vector<MovingBase>& bases = body_.MovingBases();
    const Vec wheel = body_.WheelAt(point.turned);
    for (std::size_t tried = 0; tried < bases.size(); ++tried) {
      if (obstacle.GapTo(bases[suspect_].At(point.at, point.turned, wheel), gap) < gap) return true;
      suspect_ = (suspect_ + 1) % bases.size();
    }
    return false;
  }

  [[nodiscard]] bool IsClear(const PathPoint& point) {
    const geometry::Box covered = BoundsOf(body_.ShapesAt(point.at, point.turned));
    const auto is_nearer = [&](const geometry::Obstacle& obstacle, double gap) {
      return covered.Grown(std::max(gap, 0.0)).Meets(obstacle.Bounds()) &&
             IsNearer(point, obstacle, gap);
    };
    return std::ranges::none_of(map_.keep_outs_,
                                [&](const KeepOut& keep_out) {
                                  return keep_out.solid &&
                                         is_nearer(*keep_out.shape,
                                                   keep_out.clearance - geometry::kLengthEpsilon);
                                }) &&
           std::ranges::none_of(map_.enemy_limits_, [&](const EnemyLimit& enemy) {
             const CriticalDistanceLimit& stop = enemy.stop_limit;
             return stop.sight.IsOpen() &&
                    is_nearer(*stop.enemy, std::min(stop.limit, enemy.at_start) - stop.slack);
           });
  }

  void Offer(Vec at, Waypoint waypoint = {}) {
    if (turning_) waypoint = {};
    waypoint.path_point = PointAt(at);
    if (LengthVia(at) > map_.range_ || !IsClear(waypoint.path_point)) return;
    const auto [known, is_new] = known_.emplace(CellOf(at, 0.001), waypoints_.size());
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

  // Calls `visit` with each side, from one corner to the next, that may be part of the contour and
  // in range; and with the corner before. Ends when that returns true.
  template <typename Visit>
  bool AnySide(const Contour& contour, const Visit& visit) {
    using geometry::Sectors;
    const std::vector<Shape>& pieces = contour.obstacle.Pieces();
    const bool is_crowd = body_.MovingBases().size() > kFewBases;
    const auto exposure = [&](const geometry::Obstacle& unit) {
      return ExposedSectors(unit, is_crowd ? contour.clearance : 0);
    };
    const std::vector<Sectors> of_pieces = exposure(contour.obstacle);
    for (int stage = 0; stage < stages_; ++stage) {
      const geometry::Obstacle unit = ObstacleOf(body_.ShapesAt({}, (stage + 0.5) / stages_));
      const std::vector<Sectors> of_bases = exposure(unit);
      for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
        if (!BoundsOf(pieces[piece]).Grown(contour.clearance).Meets(map_.within_)) continue;
        for (std::size_t base = 0; base < of_bases.size(); ++base) {
          const Sectors outwards = of_pieces[piece] & geometry::Opposite(of_bases[base]);
          if (outwards.any() &&
              AnySideOfRing(contour, pieces[piece], unit.Pieces()[base], outwards, stage, visit))
            return true;
        }
      }
    }
    return false;
  }

  template <typename Visit>
  bool AnySideOfRing(const Contour& contour, Shape piece, const Shape& base,
                     geometry::Sectors outwards, int stage, const Visit& visit) {
    piece.centre = piece.centre - base.centre;
    const double clearance = contour.clearance + margin_;
    const double apart =
        Norm(piece.centre - (map_.has_end_ ? Mix(body_.Start(), body_.End(), 0.5) : body_.Start()));
    if (std::abs(apart - clearance) >
        map_.range_ / (map_.has_end_ ? 2 : 1) + piece.reach + base.reach + margin_)
      return false;
    const Chain ring = MinkowskiOutline(piece, base, clearance, std::max(map_.sag_, margin_ / 2));
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec at = ring[i];
      const Vec back = ring[(i + ring.size() - 1) % ring.size()];
      const Vec on = ring[(i + 1) % ring.size()];
      if (LengthVia(at) > map_.range_ + 2 * Norm(on - at) ||
          (turning_ && std::abs(PointAt(at).turned * stages_ - stage - 0.5) > 0.6) ||
          (!outwards.all() && !geometry::HoldsAny(outwards, LeftOf(back - at), LeftOf(at - on)))) {
        continue;
      }
      if (visit(back, at, on)) return true;
    }
    return false;
  }

  // A unit that ends inside the limit, and nearer than it began, made the last of that gain unseen.
  [[nodiscard]] bool MayCloseToEnd(const EnemyLimit& enemy) {
    constexpr double kLookEvery = 4, kLeastGain = 1;
    const CriticalDistanceLimit& stop = enemy.stop_limit;
    if (enemy.at_end >= std::min(stop.limit, enemy.at_start) - kLeastGain) return true;
    const Contour last{*stop.enemy, enemy.at_end, &stop};
    std::set<Cell> tried;
    return AnySide(last, [&](Vec /*back*/, Vec at, Vec on) {
      const int looks = 1 + static_cast<int>(Norm(on - at) / kLookEvery);
      for (int look = 0; look < looks; ++look) {
        const Vec place = Mix(at, on, 1.0 * look / looks);
        if (LengthVia(place) <= map_.range_ + kLookEvery &&
            tried.insert(CellOf(place, kLookEvery / 2)).second && !IsSeen(last, place))
          return true;
      }
      return false;
    });
  }

  void AddContour(const Contour& contour) {
    const std::size_t before = waypoints_.size();
    const int edges_before = edges_of_cover_;
    std::set<Cell> taken;
    AnySide(contour, [&](Vec back, Vec at, Vec on) {
      if (spacing_ > 0 && taken.contains(CellOf(at, spacing_))) return false;
      if (AddCorner(contour, back, at, on) && spacing_ > 0) taken.insert(CellOf(at, spacing_));
      return false;
    });
    for (std::size_t i = before; i < waypoints_.size(); ++i)
      waypoints_[i].on_inner_contour = contour.inner;
    // An inner contour is joined only where it leaves cover.
    if (contour.inner && !map_.has_end_ && edges_of_cover_ == edges_before) {
      waypoints_.resize(before);
      std::erase_if(known_, [&](const auto& known) { return known.second >= before; });
    }
  }

  // Gives whether the corner is on the contour.
  bool AddCorner(const Contour& contour, Vec back, Vec at, Vec on) {
    const bool outermost = IsOutermost(contour, at);
    if (!outermost && !(contour.screened && IsOutermost(contour, on))) return false;
    const bool seen = IsSeen(contour, at);
    if (seen != IsSeen(contour, on)) AddEdgeOfCover(contour, seen ? on : at, seen ? at : on, !seen);
    if (seen && outermost) Offer(at, {.back = Normalized(back - at), .on = Normalized(on - at)});
    return outermost;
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
  [[nodiscard]] bool IsOutermost(const Contour& contour, Vec at) {
    return !IsNearer(PointAt(at), contour.obstacle, contour.clearance - geometry::kLengthEpsilon);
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
  double spacing_;  // The rings of many turning bases run together, and one corner in each such
                    // cell is enough.
  std::size_t suspect_ = 0;
  int edges_of_cover_ = 0;
  std::vector<Waypoint> waypoints_;
  std::map<Cell, std::size_t> known_;
};

std::vector<Waypoint> VisibilityGraph::Waypoints() const { return WaypointFinder(*this).FindAll(); }

}  // namespace umpire::movement
