#include "rules/game/queries/placement.h"

#include <algorithm>
#include <utility>

#include "rules/table/arrangement.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/words.h"

namespace umpire {
namespace {

constexpr Millimetres kLongestSane{1e6};

Pose SanePose(Pose pose) {
  RequireSane(pose.at);
  if (!(std::abs(pose.facing.value) < 1e6)) {
    throw InputError(
        fmt::format("the facing {} is no bearing: give degrees from 0 to 360", pose.facing.value));
  }
  return {pose.at, Bearing(pose.facing)};
}

}  // namespace

void RequireSane(TablePoint point) {
  if (!(std::abs(point.x.value) < kLongestSane.value &&
        std::abs(point.y.value) < kLongestSane.value)) {
    throw InputError(
        fmt::format("({}, {}) is nowhere near the table: give millimetres from its south-west "
                    "corner",
                    point.x.value, point.y.value));
  }
}

void RequireSane(Millimetres length, std::string_view what) {
  if (!(length.value >= 0 && length.value < kLongestSane.value)) {
    throw InputError(fmt::format("{} is {} mm: give a length from 0 to 1 km", what, length.value));
  }
}

UnitPoses ResolvePlacement(const Game& game, const MatchState& state, UnitId unit,
                           const Placement& placement) {
  const std::vector<std::size_t> bases = BasesLeft(game, state, unit);
  UnitPoses poses = state.units[unit].poses;
  if (!placement.bases.empty()) {
    if (placement.bases.size() != bases.size()) {
      throw InputError(fmt::format("{} has {}, but {} given: list each base that it still has",
                                   game.units[unit].name, CountInWords(bases.size(), "base"),
                                   placement.bases.size() == 1
                                       ? std::string("1 is")
                                       : fmt::format("{} are", placement.bases.size())));
    }
    const UnitPoses before = std::exchange(poses, {});
    for (const Pose pose : placement.bases) poses.push_back({bases[poses.size()], SanePose(pose)});
    for (const std::size_t i : placement.unturned) {
      if (i < before.size()) poses[i].pose.facing = before[i].pose.facing;
    }
  } else if (poses.empty()) {
    poses = InArrangement(game.units[unit].arrangement, game.units[unit].bases, bases,
                          SanePose({placement.at, placement.facing.value_or(0_deg)}));
  } else {
    const Pose was = poses.front().pose;
    const Pose now = SanePose({placement.at, placement.facing.value_or(was.facing)});
    for (PlacedBase& placed : poses) placed.pose = MoveRigidlyWith(placed.pose, was, now);
    poses.front().pose = now;
  }
  for (PlacedBase& placed : poses) {
    placed.assumed = std::ranges::count(placement.assumed, placed.base) > 0;
  }
  return poses;
}

}  // namespace umpire
