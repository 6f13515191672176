#include "calibration/fitted_camera.h"

#include <cmath>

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

Camera Changed(const Camera& camera, const CameraChange& change) {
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
  lens.fy = lens.fy * std::exp(change[term::kFocal]);
  for (std::size_t i = term::kK1; i <= term::kK3; ++i) lens.distortion[i - term::kK1] += change[i];
  return changed;
}

FittedCamera Cropped(FittedCamera fitted, int left, int top, int width, int height) {
  Lens& lens = fitted.camera.lens;
  lens.centre.u -= fitted.camera.mirrored ? lens.width - left - width : left;
  lens.centre.v -= top;
  lens.width = width;
  lens.height = height;
  return fitted;
}

Sway SwayAt(const Camera& camera, TablePoint point, Millimetres height) {
  constexpr double kStep = 1e-5;
  Sway sway;
  const auto pixel = Project(camera, point, height);
  if (!pixel) return sway;
  for (std::size_t i = 0; i < term::kCount; ++i) {
    CameraChange change{};
    change[i] = kStep;
    const TableVector shift =
        Locate(Changed(camera, change), *pixel, height).value_or(point) - point;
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

}  // namespace umpire::calibration
