#include "record/game/parse_context.h"

#include <fmt/core.h>

#include "record/game/marker_families.h"

namespace umpire::record {

void MarkerClaims::ClaimKitAnchors(const Table& table) {
  for (const Anchor& anchor : AnchorsOf(table)) {
    holders_[anchor.marker] = "an anchor of the printed kit, which uses 0 to 7";
  }
}

std::optional<MarkerId> MarkerClaims::Claim(const yaml::Value& value, const std::string& holder) {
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

}  // namespace umpire::record
