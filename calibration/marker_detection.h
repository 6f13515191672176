// A marker's place in a picture, which a camera turns into a place and a shape on the table.
#pragma once

#include <array>
#include <optional>

#include "calibration/camera.h"
#include "rules/vocabulary/ids.h"

namespace umpire::calibration {

// How far a printed card's face is above the ground that it lies on.
constexpr Millimetres kCardThickness{0.3};

struct MarkerDetection {
  MarkerId marker;
  PixelPoint centre;
  std::array<PixelPoint, 4> edges;  // The middles of its top, right, bottom and left.
  // Standard deviations: of its centre and its side, as shares of the side; and of its facing.
  double place_sigma = 0, size_sigma = 0;
  Degrees facing_sigma;
  double visible = 1;  // The share of the black square that nothing hides.
  // How many times brighter its paper is than the camera can show. 1 unless it is burnt out.
  double overexposure = 1;
};

// What multiplies a view's standard deviations. An occlusion is seldom clean, and its fringe pulls
// at the fit.
[[nodiscard]] inline double OcclusionWidening(const MarkerDetection& view) {
  return 1 + 3 * (1 - view.visible);
}

// What a view comes to on a level plane. A true camera gives a square: no stretch and no shear.
struct FlatMarker {
  Pose pose;
  Millimetres size;
  double stretch = 0, shear = 0;  // Half the difference of its sides, and of its diagonals.
};

// Returns nullopt where the camera does not see that plane.
[[nodiscard]] std::optional<FlatMarker> BackProjectMarker(const Camera& camera,
                                                          const MarkerDetection& view,
                                                          Millimetres height);

// The same two, of its shape in the picture.
struct Foreshortening {
  double stretch = 0, shear = 0;
};
[[nodiscard]] Foreshortening ForeshorteningOf(const MarkerDetection& view);

}  // namespace umpire::calibration
