#include "tests/support/aimed_camera.h"

#include <cmath>

namespace umpire::calibration {

Camera AimCamera(const Lens& lens, TablePoint eye, Millimetres height, TablePoint target,
                 Degrees roll) {
  const TableVector step = target - eye;
  const double range = std::hypot(Length(step).value, height.value);
  const std::array forward{step.x.value / range, step.y.value / range, -height.value / range};
  const double level = std::hypot(forward[0], forward[2]);
  const std::array right{-forward[2] / level, 0.0, forward[0] / level};
  const std::array down{forward[1] * right[2], forward[2] * right[0] - forward[0] * right[2],
                        -forward[1] * right[0]};
  const double s = std::sin(ToRadians(roll));
  const double c = std::cos(ToRadians(roll));
  Camera camera{.lens = lens, .eye = eye, .height = height};
  for (int i = 0; i < 3; ++i) {
    camera.axes[i] = c * right[i] + s * down[i];
    camera.axes[3 + i] = c * down[i] - s * right[i];
    camera.axes[6 + i] = forward[i];
  }
  return camera;
}

}  // namespace umpire::calibration
