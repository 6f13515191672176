#include "rules/table/mount.h"

#include <algorithm>
#include <array>

namespace umpire {

// Half the black square, and one of the six cells across the coarsest family.
Millimetres MarkerReach(Millimetres marker_size) { return {std::ceil(marker_size.value * 2 / 3)}; }

LocalPoint MarkerPlaceOn(Mount mount, const Base& base, Millimetres marker_size) {
  const Millimetres reach = MarkerReach(marker_size);
  const Millimetres side = base.frontage / 2;
  const Millimetres rear = base.depth / 2;
  switch (mount) {
    case Mount::kSabot:  // The lip on its left must not shade the marker.
      return {std::max(0_mm, reach + 2_mm - side), -(rear + reach)};
    case Mount::kTabBehind:
      return {0_mm, -(rear + reach)};
    case Mount::kTabBeside:
      return {side + reach, 0_mm};
    case Mount::kFlat:
      break;
  }
  // A corner is easier to line up with than a middle is.
  const Millimetres half_card = reach + 1_mm;
  const bool has_corner = base.shape == BaseShape::kRectangle && std::min(side, rear) >= half_card;
  return has_corner ? LocalPoint{half_card - side, half_card - rear} : LocalPoint{};
}

void MountMarker(Base& base, Mount mount, Millimetres marker_size) {
  constexpr Millimetres kOnCard{0.3};
  constexpr Millimetres kOnUsualBase{3.2};
  if (base.mount != mount) base.height = mount == Mount::kFlat ? kOnUsualBase : kOnCard;
  base.mount = mount;
  base.markers.front().at = MarkerPlaceOn(mount, base, marker_size);
}

Millimetres TabErrorOf(Mount mount) {
  // A fold stops the base; a tab is laid along a printed line; a flat marker is laid by eye.
  constexpr std::array kErrors{0.3_mm, 0.5_mm, 0.5_mm, 0.7_mm};
  return kErrors.at(static_cast<std::size_t>(mount));
}

}  // namespace umpire
