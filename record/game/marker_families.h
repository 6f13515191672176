// The marker families that a game file may name.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace umpire::record {

constexpr const char* kLargestUsualFamily = "aruco_4x4_1000";

[[nodiscard]] std::vector<std::string_view> MarkerFamilyNames();

// How many markers the family has, numbered from 0; or nullopt if there is no such family.
[[nodiscard]] std::optional<int> MarkersInFamily(std::string_view family);

}  // namespace umpire::record
