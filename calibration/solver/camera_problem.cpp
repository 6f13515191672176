#include "calibration/solver/camera_problem.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace umpire::calibration {

LeastSquaresProblem CameraProblem(const Camera& start, const LensPrior& prior) {
  constexpr double kMetre = 1000;
  const std::array sigmas{prior.focal,        prior.aspect,     prior.centre.value,
                          prior.centre.value, prior.k1,         prior.k2,
                          prior.tangential,   prior.tangential, prior.k3};
  static_assert(term::kFocal + sigmas.size() == term::kCount);
  LeastSquaresProblem problem{.scales = {1, 1, 1, kMetre, kMetre, kMetre}};
  for (const double sigma : sigmas) problem.scales.push_back(sigma > 0 ? 1 : 0);
  const auto evaluate = [=](std::span<const double> parameters, std::span<double> residuals) {
    const Lens lens = PerturbedCamera(start, parameters).lens;
    const Lens& mean = prior.lens;
    residuals[0] = std::log(lens.fx / mean.fx);
    residuals[1] = std::log(lens.fy / mean.fy) - residuals[0];
    residuals[2] = lens.centre.u - mean.centre.u;
    residuals[3] = lens.centre.v - mean.centre.v;
    for (std::size_t i = 0; i < 5; ++i) residuals[4 + i] = lens.distortion[i] - mean.distortion[i];
    for (std::size_t i = 0; i < sigmas.size(); ++i)
      residuals[i] = sigmas[i] > 0 ? residuals[i] / sigmas[i] : 0;
    return true;
  };
  problem.blocks.push_back({static_cast<int>(sigmas.size()), evaluate});
  return problem;
}

std::optional<CameraCovariance> CovarianceOfCamera(const LeastSquaresProblem& problem) {
  const std::optional<cv::Mat1d> whole = CovarianceAtStart(problem);
  if (!whole) return std::nullopt;
  CameraCovariance covariance;
  for (std::size_t i = 0; i < term::kCount; ++i)
    std::copy_n((*whole)[static_cast<int>(i)], term::kCount, covariance[i].begin());
  return covariance;
}

}  // namespace umpire::calibration
