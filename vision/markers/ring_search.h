// Finds the few places in a picture where a marker of one size may lie.
//
// The camera says how large a marker is at each place, and how it is foreshortened, so only its
// angle is unknown. That lets rings be found whose cells are too small to be told apart.
#pragma once

#include <vector>

#include "calibration/camera.h"
#include "vision/markers/codebook.h"
#include "vision/markers/pyramid.h"

namespace umpire::vision {

struct RingTarget {
  int side = 0;                       // Cells along the black square.
  Millimetres cell;                   // The side of one.
  TablePoint south_west, north_east;  // Of the ground that is searched.
};

struct Ring {
  calibration::PixelPoint pixel;
  Degrees facing;              // On the table, up to a quarter turn.
  CellGrid<float> brightness;  // Of every cell and the margin, in grey levels.
};

// Uses OpenCV's threads. The order of the result does not depend on them.
[[nodiscard]] std::vector<Ring> FindRings(const Pyramid& pyramid, const calibration::Camera& camera,
                                          const RingTarget& target);

}  // namespace umpire::vision
