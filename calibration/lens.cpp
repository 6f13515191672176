#include "calibration/lens.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "rules/vocabulary/input_error.h"

namespace umpire::calibration {
namespace {

// Scaling rounds the size to whole, and often even, pixels.
bool HasShapeOf(const Lens& lens, const PictureShape& picture) {
  const double across = static_cast<double>(picture.width) / lens.width;
  const double down = static_cast<double>(picture.height) / lens.height;
  return std::abs(across / down - 1) *
             std::min({lens.width, lens.height, picture.width, picture.height}) <=
         1.5;
}

Lens ScaledTo(Lens lens, const PictureShape& picture) {
  if (lens.width == picture.width && lens.height == picture.height) return lens;
  const double across = static_cast<double>(picture.width) / lens.width;
  const double down = static_cast<double>(picture.height) / lens.height;
  lens.width = picture.width;
  lens.height = picture.height;
  lens.fx = lens.fx * across;
  lens.fy = lens.fy * down;
  // The picture's corner stays put, and that is half a pixel from the origin.
  lens.centre = {(lens.centre.u + 0.5) * across - 0.5, (lens.centre.v + 0.5) * down - 0.5};
  return lens;
}

}  // namespace

Lens PlainLens(int width, int height, Pixels focal) {
  return {.width = width,
          .height = height,
          .fx = focal,
          .fy = focal,
          .centre = {(width - 1) / 2.0, (height - 1) / 2.0}};
}

Lens RotatedLens(const Lens& lens, int quarter_turns) {
  Lens turned = lens;
  for (int turn = 0; turn < (quarter_turns % 4 + 4) % 4; ++turn) {
    const Lens before = turned;
    std::swap(turned.width, turned.height);
    std::swap(turned.fx, turned.fy);
    turned.centre = {before.height - 1 - before.centre.v, before.centre.u};
    // The tangential terms are a vector in the picture, (p2, p1), and turn with it.
    turned.distortion[2] = before.distortion[3];
    turned.distortion[3] = -before.distortion[2];
    if (before.quarter_turns) turned.quarter_turns = (*before.quarter_turns + 1) % 4;
  }
  return turned;
}

Lens AdaptLensToPicture(const Lens& lens, const PictureShape& picture, std::string_view source) {
  if (picture.quarter_turns && lens.quarter_turns) {
    const Lens turned = RotatedLens(lens, *picture.quarter_turns - *lens.quarter_turns);
    if (HasShapeOf(turned, picture)) return ScaledTo(turned, picture);
  }
  if (HasShapeOf(lens, picture)) return ScaledTo(lens, picture);
  if (picture.quarter_turns && !lens.quarter_turns && lens.width > lens.height) {
    // Sensors are wider than high, so this lens was measured on pictures as they were stored.
    const Lens turned = RotatedLens(lens, *picture.quarter_turns);
    if (HasShapeOf(turned, picture)) return ScaledTo(turned, picture);
  }
  throw InputError(fmt::format(
      "{}: this lens is for pictures of {} x {}, but the picture is {} x {}, {}", source,
      lens.width, lens.height, picture.width, picture.height,
      HasShapeOf(RotatedLens(lens, 1), picture)
          ? "and nothing says which way it was turned. Hold the camera as you did to calibrate it, "
            "or leave the lens file out."
          : "which is another shape. Calibrate the camera in this picture mode, or leave the lens "
            "file out."));
}

}  // namespace umpire::calibration
