#pragma once

#include "rules/vocabulary/units.h"

namespace umpire::calibration {

using Pixels = Quantity<struct PixelUnit>;

// A place in a picture, as the sensor gave it. (0, 0) is the centre of the top-left pixel, as in
// OpenCV, and v grows downwards.
struct PixelPoint {
  double u = 0, v = 0;
  bool operator==(const PixelPoint&) const = default;
};

}  // namespace umpire::calibration
