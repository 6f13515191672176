#include "calibration/fitted_camera.h"

#include <cassert>
#include <cmath>
#include <opencv2/core.hpp>

namespace umpire::calibration {
namespace {

// Turns two of the camera's axes in their own plane.
void RotateAxes(Camera& camera, int first, int second, double radians) {
  const double s = std::sin(radians);
  const double c = std::cos(radians);
  for (int i = 0; i < 3; ++i) {
    double& a = camera.axes[3 * first + i];
    double& b = camera.axes[3 * second + i];
    const double turned = c * a + s * b;
    b = c * b - s * a;
    a = turned;
  }
}

}  // namespace

Camera PerturbedCamera(const Camera& camera, std::span<const double> change) {
  assert(change.size() >= term::kCount);
  Camera changed = camera;
  RotateAxes(changed, 1, 2, change[term::kPitch]);
  RotateAxes(changed, 2, 0, change[term::kYaw]);
  RotateAxes(changed, 0, 1, change[term::kRoll]);
  changed.eye = camera.eye + TableVector{{change[term::kEast]}, {change[term::kNorth]}};
  changed.height.value += change[term::kUp];
  Lens& lens = changed.lens;
  lens.centre.u += change[term::kCentreU] * lens.fx.value;
  lens.centre.v += change[term::kCentreV] * lens.fy.value;
  lens.fx = lens.fx * std::exp(change[term::kFocal]);
  lens.fy = lens.fy * std::exp(change[term::kFocal] + change[term::kAspect]);
  for (std::size_t i = term::kK1; i <= term::kK3; ++i) lens.distortion[i - term::kK1] += change[i];
  return changed;
}

PositionJacobian PositionJacobianAt(const Camera& camera, TablePoint point, Millimetres height) {
  constexpr double kStep = 1e-5;
  PositionJacobian sway;
  const auto pixel = Project(camera, point, height);
  if (!pixel) return sway;
  for (std::size_t i = 0; i < term::kCount; ++i) {
    CameraChange change{};
    change[i] = kStep;
    const TableVector shift =
        Locate(PerturbedCamera(camera, change), *pixel, height).value_or(point) - point;
    sway.east[i] = shift.x.value / kStep;
    sway.north[i] = shift.y.value / kStep;
  }
  return sway;
}

double Covariance(const FittedCamera& fitted, const CameraChange& a, const CameraChange& b) {
  double sum = 0;
  for (std::size_t i = 0; i < term::kCount; ++i) {
    for (std::size_t j = 0; j < term::kCount; ++j) sum += a[i] * fitted.covariance[i][j] * b[j];
  }
  return sum;
}

// The rival may be too far off for the difference of their terms to be a small change. So this
// finds the small change that shifts places most nearly as the rival does.
void WidenToCover(FittedCamera& fitted, const Camera& rival) {
  constexpr double kSigmasToRival = 1.8;
  cv::Mat1d jacobian;
  cv::Mat1d shifts;
  for (const Anchor& a : fitted.anchors) {
    for (const Anchor& b : fitted.anchors) {
      const TablePoint spot = a.pose.at + (b.pose.at - a.pose.at) * 0.3;
      const Millimetres height = &a < &b ? fitted.camera.height / 30 : 0_mm;  // As on a hill.
      const auto pixel = Project(fitted.camera, spot, height);
      const auto by_rival = pixel ? Locate(rival, *pixel, height) : std::nullopt;
      if (!by_rival) continue;
      const PositionJacobian sway = PositionJacobianAt(fitted.camera, spot, height);
      jacobian.push_back(cv::Mat(cv::Mat(sway.east).t()));
      jacobian.push_back(cv::Mat(cv::Mat(sway.north).t()));
      shifts.push_back((*by_rival - spot).x.value / kSigmasToRival);
      shifts.push_back((*by_rival - spot).y.value / kSigmasToRival);
    }
  }
  cv::Mat1d change;
  if (jacobian.rows < jacobian.cols || jacobian.empty()) return;
  cv::solve(jacobian, shifts, change, cv::DECOMP_SVD);
  for (int i = 0; i < change.rows; ++i) {
    for (int j = 0; j < change.rows; ++j) fitted.covariance[i][j] += change(i) * change(j);
  }
}

}  // namespace umpire::calibration
