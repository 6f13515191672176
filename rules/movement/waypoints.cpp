// Where a shortest lawful path may bend. For a unit that does not turn, those are the corners of
// each obstacle grown by each base. For one that turns, the same are taken at several stages of
// the turn, with a margin, and some points in the open are added.
#include <map>

#include "rules/movement/course.h"

namespace umpire::movement {

using geometry::Chain;
using geometry::Knot;
using geometry::Limb;
using geometry::Shape;
using geometry::Vec;

class Course::Surveyor {
 public:
  explicit Surveyor(const Course& course)
      : course_(course),
        body_(course.body_),
        turning_(body_.Sway() > 1),
        stages_(std::clamp(static_cast<int>(std::ceil(body_.Sway() / 4)), 1, 8)),
        margin_(0.002 + body_.Sway() / (2 * stages_)) {}

  std::vector<Waypoint> Survey() {
    waypoints_.push_back({{.at = body_.Start()}});
    if (course_.has_end_) waypoints_.push_back({{.at = body_.End(), .turned = 1}});
    for (const Fence& fence : course_.fences_) AddRings(*fence.shape, fence.clearance, nullptr);
    for (const Guard& guard : course_.guards_) AddGuard(guard);
    if (turning_) AddOpenGround();
    return std::move(waypoints_);
  }

 private:
  [[nodiscard]] double Detour(Vec at) const {
    return Norm(at - body_.Start()) + (course_.has_end_ ? Norm(at - body_.End()) : 0);
  }

  // As far through its turn as it would be if the path had no other bend.
  [[nodiscard]] Knot KnotAt(Vec at) const {
    const double whole = Detour(at);
    return {.at = at, .turned = whole > 0 ? Norm(at - body_.Start()) / whole : 0};
  }

  [[nodiscard]] bool IsClear(const Knot& knot) const {
    for (const Limb& limb : body_.Limbs()) {
      const Shape base = limb.At(knot.at, knot.turned);
      for (const Fence& fence : course_.fences_) {
        if (fence.solid && BoundsOf(base).Grown(fence.clearance).Meets(fence.shape->Bounds()) &&
            fence.shape->GapTo(base) < fence.clearance - geometry::kHair) {
          return false;
        }
      }
    }
    const std::vector<Shape> bases = body_.ShapesAt(knot.at, knot.turned);
    return std::none_of(course_.guards_.begin(), course_.guards_.end(), [&](const Guard& guard) {
      return guard.watch.sight.IsOpen() &&
             guard.watch.enemy->GapTo(bases) <
                 std::min(guard.watch.limit, guard.at_start) - guard.watch.slack;
    });
  }

  void Offer(Vec at, Vec back = {}, Vec on = {}) {
    const Knot knot = KnotAt(at);
    if (Detour(at) > course_.range_ || !IsClear(knot)) return;
    if (turning_) back = on = {};
    const auto key = std::pair(std::llround(at.x * 1000), std::llround(at.y * 1000));
    const auto [known, is_new] = known_.emplace(key, waypoints_.size());
    if (is_new) {
      waypoints_.push_back({knot, back, on});
      return;
    }
    // Two edges meet here, and the corner is as wide as both together.
    Waypoint& corner = waypoints_[known->second];
    if (corner.IsFree()) return;
    if (Cross(corner.back, back) > 0) corner.back = back;
    if (Cross(corner.on, on) < 0) corner.on = on;
  }

  void AddRings(const geometry::Obstacle& obstacle, double clearance, const Watch* screened) {
    for (const Shape& piece : obstacle.Pieces()) {
      if (!BoundsOf(piece).Grown(clearance).Meets(course_.within_)) continue;
      for (const Limb& limb : body_.Limbs()) {
        for (int stage = 0; stage < stages_; ++stage) {
          const Shape base = limb.At({}, (stage + 0.5) / stages_);
          Chain ring = Around(piece, base, clearance + margin_, std::max(0.08, margin_ / 2));
          for (Vec& corner : ring) corner = corner - base.centre;
          AddRing(ring, stage, obstacle, clearance, screened);
        }
      }
    }
  }

  void AddRing(const Chain& ring, int stage, const geometry::Obstacle& obstacle, double clearance,
               const Watch* screened) {
    const auto is_seen = [&](Vec at) {
      return SeesEnemy(*screened, body_.ShapesAt(at, KnotAt(at).turned));
    };
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec at = ring[i];
      const Vec back = ring[(i + ring.size() - 1) % ring.size()];
      const Vec on = ring[(i + 1) % ring.size()];
      const Knot knot = KnotAt(at);
      if (Detour(at) > course_.range_ + Norm(on - at) ||
          (turning_ && std::abs(knot.turned * stages_ - stage - 0.5) > 0.6)) {
        continue;
      }
      const bool seen = !screened || is_seen(at);
      if (screened && seen != is_seen(on)) {
        // The last place on the ring from which it does not see the enemy.
        const double share = geometry::LastBefore(
            seen ? 1 : 0, seen ? 0 : 1, 9, [&](double part) { return is_seen(Mix(at, on, part)); });
        if (IsOutermost(Mix(at, on, share), obstacle, clearance)) Offer(Mix(at, on, share));
      }
      if (seen && IsOutermost(at, obstacle, clearance)) {
        Offer(at, Normalized(back - at), Normalized(on - at));
      }
    }
  }

  // Whether the place is outside the rings of the obstacle's other pieces, and of other bases.
  [[nodiscard]] bool IsOutermost(Vec at, const geometry::Obstacle& obstacle,
                                 double clearance) const {
    return obstacle.GapTo(body_.ShapesAt(at, KnotAt(at).turned)) >= clearance - geometry::kHair;
  }

  // Under cover a unit may come inside the limit, and then hold whatever distance it has reached.
  void AddGuard(const Guard& guard) {
    const Watch& watch = guard.watch;
    const Watch* screened = watch.sight.IsOpen() ? nullptr : &watch;
    const bool seen = SeesEnemy(watch, course_.start_);
    AddRings(*watch.enemy, seen ? std::min(watch.limit, guard.at_start) : watch.limit, screened);
    if (!screened) return;
    if (guard.at_end < watch.limit) AddRings(*watch.enemy, guard.at_end - 0.1, screened);
    if (turning_) return;
    constexpr int kInnerRings = 5;
    for (int ring = 1; ring <= kInnerRings; ++ring) {
      AddRings(*watch.enemy, watch.limit * ring / (kInnerRings + 1), screened);
    }
  }

  // A unit may have to step away from something before it has room to turn.
  void AddOpenGround() {
    const Vec middle = Mix(body_.Start(), body_.End(), 0.5);
    const Vec along = Normalized(body_.End() - body_.Start());
    for (int spoke = 0; spoke < 8; ++spoke) {
      const Vec direction = Rotated(along, spoke * geometry::kPi / 4);
      for (const double share : {0.15, 0.3, 0.45})
        Offer(middle + direction * (share * course_.range_));
      for (const Vec end : {body_.Start(), body_.End()}) {
        Offer(end + direction * std::min(body_.Sway() / 2, course_.range_ / 10));
      }
    }
  }

  const Course& course_;
  const geometry::Body& body_;
  bool turning_;
  int stages_;
  double margin_;
  std::vector<Waypoint> waypoints_;
  std::map<std::pair<long long, long long>, std::size_t> known_;
};

std::vector<Waypoint> Course::Waypoints() const { return Surveyor(*this).Survey(); }

}  // namespace umpire::movement
