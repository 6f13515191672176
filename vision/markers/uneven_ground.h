// Weighs the markers of one still together, to tell a hill that the game file lacks from a marker
// that is printed a little off its size. Both make it look larger. But a hill raises or tilts its
// neighbours too, and a printer treats a whole sheet alike.
#pragma once

#include <optional>
#include <span>

#include "calibration/fitted_camera.h"
#include "calibration/marker_detection.h"
#include "vision/markers/marker_catalogue.h"
#include "vision/markers/still_reading.h"

namespace umpire::vision {

// The marker of a base or a card.
struct MarkerWithTiltFit {
  Sighting seen;
  std::optional<calibration::MarkerDetection>
      shape;  // A fit that was free to be other than square.
  std::optional<MarkerDoubt> doubt;
};

// Corrects each sighting's height, widens its standard deviations, and sets its doubt, as needed.
// Markers that lie level and look their size are left as they are.
// Returns whether any is on raised ground.
[[nodiscard]] bool AllowForUnevenGround(const MarkerCatalogue& catalogue,
                                        const calibration::FittedCamera& fitted,
                                        std::span<MarkerWithTiltFit> markers);

}  // namespace umpire::vision
