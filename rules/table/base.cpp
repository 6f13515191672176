#include "rules/table/base.h"

namespace umpire {

std::vector<Pose> PosesOf(const UnitPoses& bases) {
  std::vector<Pose> poses;
  poses.reserve(bases.size());
  for (const PlacedBase& placed : bases) poses.push_back(placed.pose);
  return poses;
}

UnitPoses SeenPart(const UnitPoses& poses) {
  UnitPoses seen = poses;
  std::erase_if(seen, [](const PlacedBase& placed) { return placed.assumed; });
  return seen.empty() ? poses : seen;
}

}  // namespace umpire
