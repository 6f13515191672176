#include "rules/game/queries/threats.h"

#include "rules/game/queries/opposition.h"
#include "rules/game/queries/placement.h"
#include "rules/geometry/clipping.h"
#include "rules/movement/surroundings.h"

namespace umpire {
namespace play {
namespace {

using geometry::Box;
using geometry::Chain;
using geometry::Obstacle;
using geometry::Shape;
using geometry::Vec;

constexpr double kThreatSag = 0.05;

// The part of a convex ring that is inside the box.
Chain Cropped(Chain ring, const Box& box) {
  for (const Vec inward : {Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}}) {
    const Vec origin = inward.x + inward.y > 0 ? box.low : box.high;
    Chain kept;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const Vec next = ring[(i + 1) % ring.size()];
      const double here = Dot(ring[i] - origin, inward);
      const double there = Dot(next - origin, inward);
      if (here >= 0) kept.push_back(ring[i]);
      if (here * there < 0) kept.push_back(Mix(ring[i], next, here / (here - there)));
    }
    ring = std::move(kept);
  }
  return ring;
}

// The places for a unit's first base, with its arrangement and facing fixed, as limits cut them
// down.
class FreeSpace {
 public:
  FreeSpace(std::vector<Shape> bases, const Box& zone) : bases_(std::move(bases)) {
    const Vec lead = bases_.front().centre;
    for (Shape& base : bases_) base.centre = base.centre - lead;
    const Box extent = BoundsOf(bases_);
    box_ = Box{zone.low - extent.low, zone.high - extent.high}.Grown(geometry::kLengthEpsilon / 4);
    if (box_.low.x < box_.high.x && box_.low.y < box_.high.y) {
      ground_ = geometry::Union({box_.Corners()});
    }
  }

  // Keeps the unit this far from the obstacle's edges. Its inside is left to the caller.
  void KeepClearOf(const Obstacle& obstacle, double clearance) {
    for (const Shape& piece : obstacle.Pieces()) {
      for (const Shape& base : bases_) {
        Shape moved = piece;
        moved.centre = piece.centre - base.centre;
        if (ground_.empty() || !BoundsOf(moved).Grown(clearance + base.reach).Meets(box_)) continue;
        const Chain ring =
            Cropped(MinkowskiOutline(moved, base, clearance, kThreatSag), box_.Grown(1));
        ground_ = geometry::Difference(ground_, geometry::Union({ring}));
        box_ = {};
        for (const Patch& patch : ground_) box_.Add(BoundsOf(geometry::ToChain(patch.outline)));
      }
    }
  }

  // The nearest place in each piece of what is left, the nearest first.
  [[nodiscard]] Chain PlacesNear(Vec wanted) const {
    Chain places;
    for (const Patch& patch : ground_) {
      places.push_back(
          geometry::ObstacleOf(Region{patch}).NearestTo({geometry::DiscShape(wanted, 0)}).to);
    }
    std::stable_sort(places.begin(), places.end(),
                     [&](Vec a, Vec b) { return Norm(a - wanted) < Norm(b - wanted); });
    return places;
  }

 private:
  std::vector<Shape> bases_;
  Box box_;
  Region ground_;
};

UnitPoses MovedTo(UnitPoses poses, Pose lead) {
  const Pose was = poses.front().pose;
  for (PlacedBase& placed : poses) placed.pose = MoveRigidlyWith(placed.pose, was, lead);
  return poses;
}

std::optional<UnitPoses> SafePlaceFacing(const movement::Surroundings& around,
                                         const std::vector<Threat>& threats, const UnitPoses& poses,
                                         const Box& zone) {
  const movement::Mover& unit = around.context.mover;
  FreeSpace room(geometry::ShapesOf(unit.bases, poses), zone);
  for (const Threat& threat : threats) room.KeepClearOf(threat.shape, threat.reach);
  for (const movement::NearUnit& other : around.units) {
    room.KeepClearOf(other.shape, around.context.Contact() + kThreatSag);
  }
  for (const movement::BadGoing& ground : around.going) {
    if (ground.going == Going::kImpassable) room.KeepClearOf(ground.shape, 0);
  }
  for (const Vec place : room.PlacesNear(geometry::ToVec(poses.front().pose.at))) {
    UnitPoses safe = MovedTo(poses, {ToPoint(place), poses.front().pose.facing});
    const std::vector<Shape> bases = geometry::ShapesOf(unit.bases, safe);
    if (std::ranges::none_of(around.going, [&](const movement::BadGoing& ground) {
          return ground.going == Going::kImpassable && ground.shape.GapTo(bases) < -kThreatSag;
        })) {
      return safe;
    }
  }
  return std::nullopt;
}

Degrees FacingIn(const geometry::Zone& zone) {
  return Bearing({std::round(90 - FromRadians(AngleOf(zone.inward)).value)});
}

}  // namespace

std::vector<Threat> ThreatsTo(const Game& game, const MatchState& state, std::optional<SideId> side,
                              const Box& within, bool seen_only) {
  std::vector<Threat> threats;
  for (const UnitId id : game.units.Ids()) {
    const Unit& unit = game.units[id];
    const double reach = std::max(unit.charge, unit.range).value;
    if (reach <= 0 || !IsDangerous(game, state, id, side)) continue;
    const UnitPoses& poses = state.units[id].poses;
    const auto bases = geometry::ShapesOf(unit.bases, seen_only ? SeenPart(poses) : poses);
    if (BoundsOf(bases).Grown(reach).Meets(within))
      threats.push_back({id, ObstacleOf(bases), reach});
  }
  return threats;
}

std::optional<UnitPoses> SafePlace(const Game& game, const MatchState& state, UnitId unit,
                                   const UnitPoses& poses, const geometry::Zone& zone) {
  std::vector<Threat> threats = ThreatsTo(game, state, state.units[unit].side, zone.ground);
  // The widest go first, since they leave the least for the rest to cut.
  const Shape middle = geometry::DiscShape(Mix(zone.ground.low, zone.ground.high, 0.5), 0);
  std::stable_sort(threats.begin(), threats.end(), [&](const Threat& a, const Threat& b) {
    return a.shape.GapTo(middle) - a.reach < b.shape.GapTo(middle) - b.reach;
  });
  const movement::Surroundings around(MoveContextAt(game, state, unit, poses), zone.ground);
  std::optional<UnitPoses> safe = SafePlaceFacing(around, threats, poses, zone.ground);
  const Pose lead = poses.front().pose;
  if (safe || lead.facing == FacingIn(zone)) return safe;
  return SafePlaceFacing(around, threats, MovedTo(poses, {lead.at, FacingIn(zone)}), zone.ground);
}

bool IsBlocked(const Game& game, const MatchState& state, UnitId unit, EntryId entry,
               bool unopposed) {
  const std::optional<TablePoint> at = game.entry_points[entry].at;
  if (!at) return false;
  const geometry::Zone zone = DeploymentZone(game, *at, unopposed);
  return !SafePlace(game, state, unit, ResolvePlacement(game, state, unit, {*at, FacingIn(zone)}),
                    zone);
}

}  // namespace play

EntryZone ZoneOf(const Game& game, const MatchState& state, EntryId entry, SideId side,
                 bool unopposed) {
  const std::optional<TablePoint> at = game.entry_points[entry].at;
  if (!at) return {};
  const geometry::Box box = DeploymentZone(game, *at, unopposed).ground;
  std::vector<geometry::Chain> rings;
  for (const play::Threat& threat : play::ThreatsTo(game, state, side, box)) {
    for (const geometry::Shape& base : threat.shape.Pieces()) {
      rings.push_back(play::Cropped(MinkowskiOutline(base, {}, threat.reach, 0.1), box.Grown(1)));
    }
  }
  const Region whole = geometry::Union({box.Corners()});
  const Region threatened = geometry::Union(rings);
  return {ToPoints(box.Corners()), geometry::Intersection(whole, threatened),
          geometry::Difference(whole, threatened)};
}

}  // namespace umpire
