#include "rules/interpreter/seen_poses.h"

#include <algorithm>

#include "rules/game/queries/placement.h"

namespace umpire {
namespace {

Millimetres CentreToRim(const Base& base) {
  if (base.shape == BaseShape::kRectangle) return Length({base.frontage, base.depth}) / 2;
  return std::max(base.frontage, base.depth) / 2;
}

}  // namespace

bool IsParked(const Table& table, TablePoint point) {
  return std::ranges::any_of(table.parking,
                             [&](const Outline& outline) { return Encloses(outline, point); });
}

bool IsOutOfPlay(const Table& table, const Base& base, Pose pose) {
  const auto [x, y] = pose.at;
  const Millimetres beyond = std::max({-x, -y, x - table.width, y - table.depth});
  return beyond > CentreToRim(base) || IsParked(table, pose.at);
}

bool HasShifted(const Game& game, UnitId unit, const SeenBase& seen, Pose before) {
  const Millimetres slack = std::max(game.rules.tolerance, seen.plus_minus);
  const Millimetres swing = CentreToRim(game.units[unit].bases.at(seen.base)) *
                            std::abs(ToRadians(TurnBetween(before.facing, seen.pose.facing)));
  // A small marker tells its facing less well than its place, so a turn must be plainer.
  return Distance(before.at, seen.pose.at) > slack || swing > slack + seen.plus_minus;
}

const PlacedBase* FindBase(const UnitPoses& poses, std::size_t base) {
  const auto found = std::ranges::find(poses, base, &PlacedBase::base);
  return found == poses.end() ? nullptr : &*found;
}

Placement PlacementOf(const Game& game, const MatchState& state, UnitId unit,
                      const std::vector<SeenBase>& seen) {
  const UnitPoses& standing = state.units[unit].poses;
  const UnitPoses before =
      standing.empty() ? ResolvePlacement(game, state, unit, {.facing = 0_deg}) : standing;
  if (before.size() == 1) return {.at = seen.front().pose.at, .facing = seen.front().pose.facing};

  const auto was = [&](const SeenBase& one) { return FindBase(before, one.base)->pose; };
  Placement placement;
  for (const PlacedBase& base : before) {
    const SeenBase& leader = *std::ranges::min_element(seen, {}, [&](const SeenBase& one) {
      return one.base == base.base ? -1_mm : Distance(was(one).at, base.pose.at);
    });
    placement.bases.push_back(MoveRigidlyWith(base.pose, was(leader), leader.pose));
    if (leader.base != base.base) placement.assumed.push_back(base.base);
  }
  return placement;
}

}  // namespace umpire
