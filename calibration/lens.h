// What is fixed about a camera wherever it hangs: OpenCV's pinhole model with its distortion.
#pragma once

#include <array>
#include <optional>
#include <string_view>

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

// A lens with no distortion, centred on the picture.
[[nodiscard]] Lens PlainLens(int width, int height, Pixels focal);

// The same lens, for its picture turned clockwise by `quarter_turns`, which may be negative.
[[nodiscard]] Lens RotatedLens(const Lens& lens, int quarter_turns);

struct PictureShape {
  int width = 0, height = 0;  // Upright, as the picture is worked on.
  // Clockwise quarter turns that its rotation tag asked for. Unknown where it has no tag.
  std::optional<int> quarter_turns;
};

// The lens for this picture: scaled where only the resolution differs, and turned where the
// rotation tag says which way. Throws InputError, naming `source` (the lens file), for a picture of
// another shape, or one that lies on its side with nothing to say which side.
[[nodiscard]] Lens AdaptLensToPicture(const Lens& lens, const PictureShape& picture,
                                      std::string_view source = "the lens file");

}  // namespace umpire::calibration
