// Where a shortest lawful path may bend. For a unit that does not turn, those are the corners of
// each obstacle grown by each base. For one that turns, the same are taken at several stages of
// the turn, with a margin, and some points in the open are added.
#include <map>

#include "rules/movement/path_map.h"

namespace umpire::movement {

using geometry::Chain;
using geometry::Knot;
using geometry::MovingBase;
using geometry::Shape;
using geometry::Vec;

class PathMap::Surveyor {
 public:
  explicit Surveyor(const PathMap& map)
      : map_(map),
        body_(map.body_),
        turning_(body_.Sway() > 1),
        stages_(std::clamp(static_cast<int>(std::ceil(body_.Sway() / 4)), 1, 8)),
        margin_(body_.Sway() / (2 * stages_)) {}

  std::vector<Waypoint> Survey() {
    waypoints_.push_back({{.at = body_.Start()}});
    if (map_.has_end_) waypoints_.push_back({{.at = body_.End(), .turned = 1}});
    for (const Fence& fence : map_.fences_) AddContour({*fence.shape, fence.clearance});
    for (const Guard& guard : map_.guards_) AddGuard(guard);
    if (turning_) AddOpenGround();
    return std::move(waypoints_);
  }

 private:
  [[nodiscard]] double Detour(Vec at) const {
    return Norm(at - body_.Start()) + (map_.has_end_ ? Norm(at - body_.End()) : 0);
  }

  // As far through its turn as it would be if the path had no other bend.
  [[nodiscard]] Knot KnotAt(Vec at) const {
    const double whole = Detour(at);
    return {.at = at, .turned = whole > 0 ? Norm(at - body_.Start()) / whole : 0};
  }

  [[nodiscard]] bool IsClear(const Knot& knot) const {
    for (const MovingBase& moving : body_.MovingBases()) {
      const Shape base = moving.At(knot.at, knot.turned);
      for (const Fence& fence : map_.fences_) {
        if (fence.solid && BoundsOf(base).Grown(fence.clearance).Meets(fence.shape->Bounds()) &&
            fence.shape->GapTo(base) < fence.clearance - geometry::kHair) {
          return false;
        }
      }
    }
    const std::vector<Shape> bases = body_.ShapesAt(knot.at, knot.turned);
    return std::none_of(map_.guards_.begin(), map_.guards_.end(), [&](const Guard& guard) {
      return guard.watch.sight.IsOpen() &&
             guard.watch.enemy->GapTo(bases) <
                 std::min(guard.watch.limit, guard.at_start) - guard.watch.slack;
    });
  }

  void Offer(Vec at, Waypoint waypoint = {}) {
    if (turning_) waypoint = {};
    waypoint.knot = KnotAt(at);
    if (Detour(at) > map_.range_ || !IsClear(waypoint.knot)) return;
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
    if (Cross(corner.on, corner.back) < geometry::kHair) corner = {corner.knot};
  }

  // The places at one distance from one obstacle.
  struct Contour {
    const geometry::Obstacle& obstacle;
    double clearance;
    const Watch* screened = nullptr;  // Of an enemy that is not in sight from everywhere.
    bool inner = false;               // It can be reached only under cover.
  };

  void AddContour(const Contour& contour) {
    for (const Shape& piece : contour.obstacle.Pieces()) {
      if (!BoundsOf(piece).Grown(contour.clearance).Meets(map_.within_)) continue;
      for (const MovingBase& moving : body_.MovingBases()) {
        for (int stage = 0; stage < stages_; ++stage) {
          const Shape base = moving.At({}, (stage + 0.5) / stages_);
          Chain ring =
              Around(piece, base, contour.clearance + margin_, std::max(map_.sag_, margin_ / 2));
          for (Vec& corner : ring) corner = corner - base.centre;
          AddRing(contour, ring, stage);
        }
      }
    }
  }

  void AddRing(const Contour& contour, const Chain& ring, int stage) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec at = ring[i];
      const Vec back = ring[(i + ring.size() - 1) % ring.size()];
      const Vec on = ring[(i + 1) % ring.size()];
      if (Detour(at) > map_.range_ + 2 * Norm(on - at) ||
          (turning_ && std::abs(KnotAt(at).turned * stages_ - stage - 0.5) > 0.6)) {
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
    const double share = geometry::LastBefore(
        0, 1, 8, [&](double part) { return IsSeen(contour, Mix(unseen, seen, part)); });
    const Vec at = Mix(unseen, seen, share);
    const double outwards = anticlockwise ? -1 : 1;
    const Fan drawing_off{Rotated(seen - unseen, -outwards * 0.01),
                          outwards * 0.55 * geometry::kPi};
    if (IsOutermost(contour, at)) Offer(at, {.fan = contour.inner ? drawing_off : Fan{}});
  }

  [[nodiscard]] bool IsSeen(const Contour& contour, Vec at) const {
    return !contour.screened || SeesEnemy(*contour.screened, body_.ShapesAt(at, KnotAt(at).turned));
  }

  // Whether the place is outside the rings of the obstacle's other pieces, and of other bases.
  [[nodiscard]] bool IsOutermost(const Contour& contour, Vec at) const {
    return contour.obstacle.GapTo(body_.ShapesAt(at, KnotAt(at).turned)) >=
           contour.clearance - geometry::kHair;
  }

  // Under cover a unit may come inside the limit, and then hold whatever distance it has reached.
  void AddGuard(const Guard& guard) {
    const Watch& watch = guard.watch;
    const Watch* screened = watch.sight.IsOpen() ? nullptr : &watch;
    const double outer =
        SeesEnemy(watch, map_.start_) ? std::min(watch.limit, guard.at_start) : watch.limit;
    AddContour({*watch.enemy, outer, screened});
    if (!screened) return;
    if (guard.at_end < watch.limit) AddContour({*watch.enemy, guard.at_end - 0.1, screened, true});
    constexpr int kInnerContours = 4;
    for (int i = 1; i <= kInnerContours && !turning_; ++i) {
      AddContour({*watch.enemy, outer * i / (kInnerContours + 1), screened, true});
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
        Offer(end + direction * std::min(body_.Sway() / 2, map_.range_ / 10));
      }
    }
  }

  const PathMap& map_;
  const geometry::MovingUnit& body_;
  bool turning_;
  int stages_;
  double margin_;
  std::vector<Waypoint> waypoints_;
  std::map<std::pair<long long, long long>, std::size_t> known_;
};

std::vector<Waypoint> PathMap::Waypoints() const { return Surveyor(*this).Survey(); }

}  // namespace umpire::movement
