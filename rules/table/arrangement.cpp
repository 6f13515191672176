#include "rules/table/arrangement.h"

#include <algorithm>
#include <array>

namespace umpire {
namespace {

// About the origin, facing north. Two bases stand back to back.
std::vector<Pose> HollowSquare(const std::vector<Base>& bases,
                               const std::vector<std::size_t>& which) {
  constexpr std::array<std::size_t, 4> kFilledIn{0, 2, 1, 3};  // Front and rear, then the flanks.
  std::array<std::size_t, 4> counts{};
  for (std::size_t i = 0; i < which.size(); ++i) ++counts.at(kFilledIn.at(i % 4));
  std::array<std::vector<const Base*>, 4> faces;
  std::array<Millimetres, 4> lengths{};
  auto next = which.begin();
  for (std::size_t face = 0; face < 4; ++face) {
    for (std::size_t i = 0; i < counts.at(face); ++i) {
      lengths.at(face) += faces.at(face).emplace_back(&bases.at(*next++))->frontage;
    }
  }
  std::vector<Pose> poses;
  for (std::size_t face = 0; face < 4; ++face) {
    const Pose outwards{{}, 90_deg * static_cast<double>(face)};
    const Millimetres hollow = std::max(lengths.at((face + 1) % 4), lengths.at((face + 3) % 4));
    Millimetres along = -lengths.at(face) / 2;
    for (const Base* base : faces.at(face)) {
      poses.push_back({ToTable(outwards, {along + base->frontage / 2, (hollow + base->depth) / 2}),
                       outwards.facing});
      along += base->frontage;
    }
  }
  return poses;
}

TablePoint CentreOfBases(const UnitPoses& poses) {
  TableVector sum;
  for (const PlacedBase& placed : poses) sum = sum + (placed.pose.at - TablePoint{});
  return TablePoint{} + sum * (1. / static_cast<double>(poses.size()));
}

}  // namespace

std::string_view NameOf(Arrangement arrangement) {
  constexpr std::array kNames{"line", "column", "square"};
  return kNames.at(static_cast<std::size_t>(arrangement));
}

UnitPoses InArrangement(Arrangement arrangement, const std::vector<Base>& bases,
                        const std::vector<std::size_t>& which, Pose first) {
  const std::vector<Pose> square =
      arrangement == Arrangement::kSquare ? HollowSquare(bases, which) : std::vector<Pose>();
  UnitPoses poses;
  Pose pose = first;
  for (const std::size_t base : which) {
    if (!poses.empty() && !square.empty()) {
      pose = MoveRigidlyWith(square[poses.size()], square.front(), first);
    } else if (!poses.empty()) {
      const Base& last = bases[poses.back().base];
      pose.at = ToTable(pose, arrangement == Arrangement::kLine
                                  ? LocalPoint{.right = (last.frontage + bases[base].frontage) / 2}
                                  : LocalPoint{.forward = -(last.depth + bases[base].depth) / 2});
    }
    poses.push_back({base, pose});
  }
  return poses;
}

UnitPoses Rearranged(Arrangement arrangement, const std::vector<Base>& bases,
                     const UnitPoses& poses) {
  std::vector<std::size_t> which(poses.size());
  std::ranges::transform(poses, which.begin(), &PlacedBase::base);
  UnitPoses arranged = InArrangement(arrangement, bases, which, poses.front().pose);
  const TableVector shift = CentreOfBases(poses) - CentreOfBases(arranged);
  for (PlacedBase& placed : arranged) placed.pose.at = placed.pose.at + shift;
  return arranged;
}

}  // namespace umpire
