// Cameras for painted scenes.
#pragma once

#include "calibration/camera.h"

namespace umpire::calibration {

// A camera over `eye` that looks at `target` on the table. With no `roll`, north is up.
[[nodiscard]] Camera AimCamera(const Lens& lens, TablePoint eye, Millimetres height,
                               TablePoint target, Degrees roll = {});

}  // namespace umpire::calibration
