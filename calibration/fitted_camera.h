// A camera as fitted to the table, and how far wrong it may be.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "calibration/camera.h"
#include "rules/table/table_model.h"

namespace umpire::calibration {

// The ways in which a camera can be wrong: a turn about each of its own axes, in radians; its
// place, in millimetres; its focal length and optical centre, as shares of the focal length; and
// the terms of its distortion.
namespace term {
enum : std::size_t {
  kPitch,
  kYaw,
  kRoll,
  kEast,
  kNorth,
  kUp,
  kFocal,
  kCentreU,
  kCentreV,
  kK1,
  kK2,
  kP1,
  kP2,
  kK3,
  kCount
};
}  // namespace term

using CameraChange = std::array<double, term::kCount>;

[[nodiscard]] Camera Changed(const Camera& camera, const CameraChange& change);

// `FittedCamera{camera}` is one that is known exactly.
struct FittedCamera {
  Camera camera;
  std::array<CameraChange, term::kCount> covariance{};
  // Where the anchors that were seen truly lie, by this camera. A later fit holds on to these.
  std::vector<Anchor> anchors;
  // How large markers look, as a share of what the game file says: anchors and cards, and bases'.
  double print_scale = 1, base_print_scale = 1;
};

// The same camera, for the part of its picture that starts at column `left` and row `top`.
[[nodiscard]] FittedCamera Cropped(FittedCamera fitted, int left, int top, int width, int height);

// How the place found for something seen at one spot would shift with each term of the camera.
struct Sway {
  CameraChange east{}, north{};  // Millimetres for each unit of the term.
};

[[nodiscard]] Sway SwayAt(const Camera& camera, TablePoint point, Millimetres height);

// The covariance of two quantities that depend on the camera's terms at these rates.
[[nodiscard]] double Covariance(const FittedCamera& fitted, const CameraChange& a,
                                const CameraChange& b);

}  // namespace umpire::calibration
