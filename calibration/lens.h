// What is fixed about a camera wherever it hangs: OpenCV's pinhole model with its distortion.
#pragma once

#include <array>
#include <optional>

#include "calibration/pixel.h"

namespace umpire::calibration {

struct Lens {
  int width = 0, height = 0;  // Of the picture, in pixels.
  Pixels fx, fy;
  PixelPoint centre;
  std::array<double, 8> distortion{};  // In OpenCV's order: k1 k2 p1 p2 k3 k4 k5 k6.
  // Clockwise quarter turns from the sensor's own picture to the one described here, where known.
  std::optional<int> quarter_turns;
  bool operator==(const Lens&) const = default;
};

}  // namespace umpire::calibration
