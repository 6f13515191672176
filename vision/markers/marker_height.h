// How high a marker lies, which matters more to its place than anything else. One that is 43 mm up,
// and 800 mm from the spot under a camera at 1.5 m, would be 24 mm out if it were taken as flat.
#pragma once

#include <optional>

#include "calibration/fitted_camera.h"
#include "calibration/marker_detection.h"
#include "vision/markers/marker_catalogue.h"
#include "vision/markers/sighting.h"

namespace umpire::vision {

// Puts a marker on the table or a hill, whichever its place and its apparent size agree with.
// Returns nullopt for one of quite another size than the game gives it.
[[nodiscard]] std::optional<Sighting> SightingOf(const MarkerCatalogue& catalogue,
                                                 const calibration::FittedCamera& fitted,
                                                 const calibration::MarkerDetection& view);

}  // namespace umpire::vision
