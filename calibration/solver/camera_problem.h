// What every fit of a camera starts from: its terms as parameters, and a prior on its lens.
#pragma once

#include <optional>

#include "calibration/fitted_camera.h"
#include "calibration/solver/least_squares.h"

namespace umpire::calibration {

// A lens, and a standard deviation for each of its terms. One of 0 holds that term where
// the fit starts.
struct LensPrior {
  Lens lens;
  double focal = 0, aspect = 0;  // Of the logarithms of fx, and of fy / fx.
  Pixels centre;
  double k1 = 0, k2 = 0, tangential = 0, k3 = 0;
};

// Its parameters are a CameraChange from `start`. Add the residuals of what was seen, and any
// further parameters.
[[nodiscard]] LeastSquaresProblem CameraProblem(const Camera& start, const LensPrior& prior);

// The camera's part of the covariance, for a problem that starts at its solution.
[[nodiscard]] std::optional<CameraCovariance> CovarianceOfCamera(
    const LeastSquaresProblem& problem);

}  // namespace umpire::calibration
