// A camera as fitted to the table, and how far wrong it may be.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "calibration/camera.h"
#include "rules/table/table_model.h"

namespace umpire::calibration {

// The ways in which a camera can be wrong: a turn about each of its own axes, in radians; its
// place, in millimetres; the logarithms of its focal length and of its pixels' aspect ratio; its
// optical centre, as a share of the focal length; and the terms of its distortion.
namespace term {
enum : std::size_t {
  kPitch,
  kYaw,
  kRoll,
  kEast,
  kNorth,
  kUp,
  kFocal,
  kAspect,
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

using CameraCovariance = std::array<CameraChange, term::kCount>;

// `change` starts with a CameraChange.
[[nodiscard]] Camera PerturbedCamera(const Camera& camera, std::span<const double> change);

// `FittedCamera{camera}` is one that is known exactly.
struct FittedCamera {
  Camera camera;
  CameraCovariance covariance{};
  // Where the anchors that were seen truly lie, by this camera. A later fit holds on to these.
  std::vector<Anchor> anchors;
  // How large markers look, as a share of what the game file says: anchors and cards, and bases'.
  double print_scale = 1, base_print_scale = 1;
  Millimetres ripple;  // As EstimateLensRipple gives it.
};

// The Jacobian of the place found for something seen at one spot, by each term of the camera.
struct PositionJacobian {
  CameraChange east{}, north{};  // Millimetres for each unit of the term.
};

[[nodiscard]] PositionJacobian PositionJacobianAt(const Camera& camera, TablePoint point,
                                                  Millimetres height);

// The covariance of two quantities, from their gradients by the camera's terms.
[[nodiscard]] double Covariance(const FittedCamera& fitted, const CameraChange& a,
                                const CameraChange& b);

// Widens the covariance until the bounds on places reach as far as where `rival` puts them.
void WidenToCover(FittedCamera& fitted, const Camera& rival);

}  // namespace umpire::calibration
