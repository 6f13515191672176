#include "record/game/marker_families.h"

#include <algorithm>

namespace umpire::record {
namespace {

struct FamilySize {
  std::string_view name;
  int markers;
};

constexpr FamilySize kFamilies[] = {
    {"aruco_4x4_50", 50},     {"aruco_4x4_100", 100},   {"aruco_4x4_250", 250},
    {"aruco_4x4_1000", 1000}, {"aruco_5x5_50", 50},     {"aruco_5x5_100", 100},
    {"aruco_5x5_250", 250},   {"aruco_5x5_1000", 1000}, {"aruco_6x6_50", 50},
    {"aruco_6x6_100", 100},   {"aruco_6x6_250", 250},   {"aruco_6x6_1000", 1000},
    {"aruco_7x7_50", 50},     {"aruco_7x7_100", 100},   {"aruco_7x7_250", 250},
    {"aruco_7x7_1000", 1000}, {"aruco_original", 1024}, {"apriltag_16h5", 30},
    {"apriltag_25h9", 35},    {"apriltag_36h11", 587}};

}  // namespace

std::vector<std::string_view> MarkerFamilyNames() {
  std::vector<std::string_view> names(std::size(kFamilies));
  std::ranges::transform(kFamilies, names.begin(), &FamilySize::name);
  return names;
}

std::optional<int> MarkersInFamily(std::string_view family) {
  const auto* found = std::ranges::find(kFamilies, family, &FamilySize::name);
  return found != std::end(kFamilies) ? std::optional(found->markers) : std::nullopt;
}

}  // namespace umpire::record
