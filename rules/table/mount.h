// Where each kind of mount holds a marker, and how exactly.
#pragma once

#include "rules/table/base.h"

namespace umpire {

// Half the side of the white square that a marker needs, in whole millimetres.
[[nodiscard]] Millimetres MarkerReach(Millimetres marker_size);

[[nodiscard]] LocalPoint MarkerPlaceOn(Mount mount, const Base& base, Millimetres marker_size);

// Gives the base this mount, and its first marker, which it must have, the mount's place and
// height.
void MountMarker(Base& base, Mount mount, Millimetres marker_size);

// One standard deviation along each axis. These are estimates: no real hands have been measured.
[[nodiscard]] Millimetres TabErrorOf(Mount mount);

// The standard deviation of a tab's turn about its marker: 2 degrees for each millimetre.
[[nodiscard]] constexpr Degrees TurnErrorOf(Millimetres tab_error) {
  return 2_deg * tab_error.value;
}

}  // namespace umpire
