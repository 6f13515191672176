// One marker, as one picture shows it.
#pragma once

#include "rules/vocabulary/ids.h"
#include "rules/vocabulary/units.h"

namespace umpire::vision {

// Each `sigma` is one standard deviation of this reading alone: the camera's doubt is not in it.
struct Sighting {
  MarkerId marker;
  Pose pose;           // Of the marker's centre and top edge, on the ground plan.
  Millimetres height;  // Above the table, as assumed: its base's own and any hill's.
  Millimetres size;    // The side of its black square, by the game file.
  Millimetres sigma;   // Along each axis.
  Degrees facing_sigma;
  // Not zero at a brink, or when its size does not suit its height.
  Millimetres height_sigma;
  double visible = 1;  // The share of the black square that nothing hides.
  // How far above `height` it must be to look as large as it does. About 0 for a piece at rest.
  Millimetres lift, lift_sigma;
  bool is_on_a_hill = false;   // One that the game file lacks, and other pieces have shown.
  bool is_at_a_brink = false;  // Of a traced hill, so that it may be on either level.
};

// Whether the marker looks too large to be lying where `pose` says. If so, `pose` is not its place.
[[nodiscard]] inline bool SeemsLifted(const Sighting& sighting) {
  return !sighting.is_on_a_hill && sighting.lift > 15_mm &&
         sighting.lift > 3.5 * sighting.lift_sigma;
}

// Whether it looks too small: the game file has a hill there that the table has not.
[[nodiscard]] inline bool SeemsSunken(const Sighting& sighting) {
  return -sighting.lift > 15_mm && -sighting.lift > 4.5 * sighting.lift_sigma;
}

}  // namespace umpire::vision
