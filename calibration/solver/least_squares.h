// Nonlinear least squares, by Ceres. Its headers are slow to compile, so only one source sees them.
#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>
#include <vector>

namespace umpire::calibration {

struct ResidualBlock {
  int size = 0;
  // Gives each residual in its own standard deviations. Returns false where there is none.
  std::function<bool(std::span<const double> parameters, std::span<double> residuals)> evaluate;
  // If set, the block has a Cauchy loss, and counts for less once its norm passes this.
  std::optional<double> cauchy_scale;
};

// Each parameter is a change from where the problem starts, and so begins at zero.
struct LeastSquaresProblem {
  std::vector<double> scales;  // What a large change in each parameter is. 0 holds it fixed.
  std::vector<ResidualBlock> blocks;
};

struct LeastSquaresSolution {
  std::vector<double> parameters;
  double chi_squared = 0;  // After any Cauchy loss.
};

// Levenberg-Marquardt, with a numeric Jacobian. Returns nullopt if the start has no residuals.
[[nodiscard]] std::optional<LeastSquaresSolution> Solve(const LeastSquaresProblem& problem);

// The covariance of the parameters, for a problem that starts at its solution. Returns nullopt if
// the residuals leave some combination of them undetermined.
[[nodiscard]] std::optional<cv::Mat1d> CovarianceAtStart(const LeastSquaresProblem& problem);

}  // namespace umpire::calibration
