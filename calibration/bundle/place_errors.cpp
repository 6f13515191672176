#include "calibration/bundle/place_errors.h"

#include <cmath>

#include "rules/table/base.h"
#include "rules/table/mount.h"

namespace umpire::calibration {
namespace {

constexpr double kSigmasAlongALine = 1.96;

}  // namespace

void PlaceErrors::AddCrookedTab(TableVector arm, Millimetres tab_error) {
  const cv::Vec3d turn =
      cv::Vec3d(-arm.y.value, arm.x.value, 1) * ToRadians(TurnErrorOf(tab_error));
  own += cv::Matx33d::diag({1, 1, 0}) * (tab_error.value * tab_error.value) + turn * turn.t();
}

// From 1.96 standard deviations for errors along a line to 2.45 for errors alike in every
// direction. The cubic is within 1% between.
Millimetres CircleBound(double xx, double xy, double yy) {
  const double odd = std::hypot((xx - yy) / 2, xy);
  const double most = (xx + yy) / 2 + odd;
  if (!(most > 0)) return {};
  const double roundness = std::sqrt(std::max(0.0, most - 2 * odd) / most);
  return {std::sqrt(most) *
          (kSigmasAlongALine + roundness * roundness * (0.12 + 0.368 * roundness))};
}

Millimetres PlaceBound(const PlaceErrors& errors) {
  // Of tables whose eight anchors are laid with normal errors, one in 100 has over 15% of its
  // places outside 3.27 standard deviations. At the usual 2.45, one table in nine has.
  constexpr double kForAWholeTable = 3.27 / 2.45;
  const cv::Mat1d shared(errors.shared * kForAWholeTable);
  const cv::Matx33d all = errors.own + static_cast<cv::Matx33d>(cv::Mat(shared * shared.t()));
  return CircleBound(all(0, 0), all(0, 1), all(1, 1));
}

Millimetres JointGapBound(GapEnd from, GapEnd to, TableVector along) {
  double variance = 0;
  cv::Mat1d shared;
  for (const auto& [end, sign] : {std::pair(from, -1.), {to, 1.}}) {
    if (end.errors == nullptr) continue;
    const double east = sign * (along.x / Length(along)), north = sign * (along.y / Length(along));
    const cv::Matx13d gradient(east, north, east * end.arm.y.value - north * end.arm.x.value);
    variance += (gradient * end.errors->own * gradient.t())(0);
    const cv::Mat1d part(cv::Mat(gradient) * end.errors->shared);
    shared = shared.empty() ? part : cv::Mat1d(shared + part);
  }
  return {kSigmasAlongALine * std::sqrt(variance + (shared.empty() ? 0 : shared.dot(shared)))};
}

// Its terms differ by many orders of size, so it is their correlations that are factored.
cv::Mat1d SquareRootOf(const cv::Mat1d& covariance) {
  cv::Mat1d sigmas, values, vectors;
  cv::sqrt(cv::max(covariance.diag(), 1e-30), sigmas);
  cv::eigen(covariance / (sigmas * sigmas.t()), values, vectors);
  cv::sqrt(cv::max(values, 0), values);
  return cv::Mat1d(cv::Mat::diag(sigmas) * vectors.t() * cv::Mat::diag(values));
}

}  // namespace umpire::calibration
