#include <fmt/core.h>

#include <algorithm>

#include "record/game/reading.h"
#include "record/game_file.h"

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

std::optional<int> MarkersInFamily(std::string_view family) {
  const auto* found = std::ranges::find(kFamilies, family, &FamilySize::name);
  return found != std::end(kFamilies) ? std::optional(found->markers) : std::nullopt;
}

void MarkerRegister::ClaimKitAnchors(const Table& table) {
  for (const Anchor& anchor : AnchorsOf(table)) {
    holders_[anchor.marker] = "an anchor of the printed kit, which uses 0 to 7";
  }
}

std::optional<MarkerId> MarkerRegister::Claim(const yaml::Value& value, const std::string& holder) {
  constexpr int kAnyMarker = 1'000'000;
  const std::optional<int> number = value.Whole(0, kAnyMarker);
  if (!number) return std::nullopt;
  const MarkerId marker{*number};
  if (const auto count = MarkersInFamily(family_); count && *number >= *count) {
    value.Fault(fmt::format("{} is not in the family {}. Use one from 0 to {}, or a larger family.",
                            *number, family_, *count - 1));
    return marker;
  }
  const auto [first, is_new] =
      holders_.emplace(marker, fmt::format("{} (line {})", holder, value.Line()));
  if (!is_new) {
    value.Fault(fmt::format("{} is already on {}, so it cannot be on {}. Give each its own marker.",
                            *number, first->second, holder));
  }
  return marker;
}

void ReadMarkerSettings(const yaml::Value& value, GameReading& reading) {
  const yaml::Fields fields = value.Map({"family", "size"});
  std::vector<std::string_view> names;
  for (const FamilySize& family : kFamilies) names.push_back(family.name);
  const std::optional<std::size_t> family = fields["family"].Choice(names);
  if (family) reading.game.marker_family = names[*family];
  if (family || !fields["family"]) reading.markers = MarkerRegister(reading.game.marker_family);
  Take(reading.game.marker_size, fields["size"].Length(yaml::Sign::kPositive));
}

void ReadTokens(const yaml::Value& value, GameReading& reading) {
  const yaml::Fields fields = value.Map({"size", "baton", "impacts"});
  Tokens& tokens = reading.game.tokens;
  Take(tokens.size, fields["size"].Length(yaml::Sign::kPositive));
  tokens.baton = reading.markers.Claim(fields["baton"], "the baton");
  for (const yaml::Value& item : fields["impacts"].Items()) {
    const yaml::Fields impact = item.Map({"marker", "side", "radius"});
    ImpactToken& token = tokens.impacts.emplace_back();
    Take(token.marker, reading.markers.Claim(impact.Need("marker", "9"), "an impact token"));
    token.side = reading.sides.Need(impact, "side");
    Take(token.radius, impact.Need("radius", "60").Length(yaml::Sign::kNotNegative));
  }
}

}  // namespace umpire::record
