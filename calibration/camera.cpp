#include "calibration/camera.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

namespace umpire::calibration {
namespace {

constexpr std::string_view kCameraTag = "umpire camera 1\n";

// A line of sight, as it crosses the plane one unit in front of the lens.
struct NormalisedPoint {
  double x = 0, y = 0;
};

// Where the lens sends a line of sight, and the Jacobian of that, which is symmetric.
struct DistortedPoint {
  NormalisedPoint to;
  double xx = 1, xy = 0, yy = 1;

  [[nodiscard]] double Determinant() const { return xx * yy - xy * xy; }
  [[nodiscard]] bool Folded() const { return !(xx > 0 && Determinant() > 0); }
};

// The Brown-Conrady model, in OpenCV's rational form.
DistortedPoint Distort(const Lens& lens, NormalisedPoint sight) {
  const auto& [k1, k2, p1, p2, k3, k4, k5, k6] = lens.distortion;
  const auto [x, y] = sight;
  const double r2 = x * x + y * y;
  const double under = 1 / (1 + r2 * (k4 + r2 * (k5 + r2 * k6)));
  const double gain = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) * under;
  const double rate =
      2 * under * (k1 + r2 * (2 * k2 + 3 * r2 * k3) - gain * (k4 + r2 * (2 * k5 + 3 * r2 * k6)));
  return {.to = {x * gain + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
                 y * gain + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y},
          .xx = gain + rate * x * x + 2 * p1 * y + 6 * p2 * x,
          .xy = rate * x * y + 2 * p1 * x + 2 * p2 * y,
          .yy = gain + rate * y * y + 6 * p1 * y + 2 * p2 * x};
}

// Newton's method, run until it has converged. A step that lands past the fold is taken back.
std::optional<NormalisedPoint> Undistort(const Lens& lens, NormalisedPoint seen) {
  NormalisedPoint sight = seen;
  NormalisedPoint last_good;
  for (int round = 0; round < 50; ++round) {
    const DistortedPoint distorted = Distort(lens, sight);
    if (distorted.Folded()) {
      sight = {(sight.x + last_good.x) / 2, (sight.y + last_good.y) / 2};
      continue;
    }
    last_good = sight;
    const double dx = seen.x - distorted.to.x;
    const double dy = seen.y - distorted.to.y;
    sight.x += (distorted.yy * dx - distorted.xy * dy) / distorted.Determinant();
    sight.y += (distorted.xx * dy - distorted.xy * dx) / distorted.Determinant();
    if (dx * dx + dy * dy < 1e-14) return sight;  // The step just taken squares this error.
  }
  return std::nullopt;
}

double Unmirror(const Camera& camera, double u) {
  return camera.mirrored ? camera.lens.width - 1 - u : u;
}

// Every real number of a camera, in the order in which it is stored.
std::vector<double*> StoredNumbers(Camera& camera) {
  Lens& lens = camera.lens;
  std::vector<double*> numbers{&lens.fx.value,      &lens.fy.value,      &lens.centre.u,
                               &lens.centre.v,      &camera.eye.x.value, &camera.eye.y.value,
                               &camera.height.value};
  for (double& number : lens.distortion) numbers.push_back(&number);
  for (double& number : camera.axes) numbers.push_back(&number);
  return numbers;
}

void AppendWord(std::string& bytes, std::uint64_t word) {
  for (int i = 0; i < 8; ++i) bytes.push_back(static_cast<char>(word >> (8 * i)));
}

std::uint64_t TakeWord(std::string_view& bytes) {
  std::uint64_t word = 0;
  for (int i = 0; i < 8; ++i)
    word |= std::uint64_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
  bytes.remove_prefix(8);
  return word;
}

}  // namespace

std::optional<PixelPoint> Project(const Camera& camera, TablePoint point, Millimetres height) {
  const TableVector step = point - camera.eye;
  const auto along = [&](int row) {
    return camera.axes[row] * step.x.value + camera.axes[row + 1] * step.y.value +
           camera.axes[row + 2] * (height - camera.height).value;
  };
  const double depth = along(6);
  if (!(depth > 0)) return std::nullopt;
  const Lens& lens = camera.lens;
  const DistortedPoint distorted = Distort(lens, {along(0) / depth, along(3) / depth});
  if (distorted.Folded()) return std::nullopt;
  return PixelPoint{Unmirror(camera, lens.centre.u + lens.fx.value * distorted.to.x),
                    lens.centre.v + lens.fy.value * distorted.to.y};
}

std::optional<TablePoint> Locate(const Camera& camera, PixelPoint pixel, Millimetres height) {
  const Lens& lens = camera.lens;
  const auto sight = Undistort(lens, {(Unmirror(camera, pixel.u) - lens.centre.u) / lens.fx.value,
                                      (pixel.v - lens.centre.v) / lens.fy.value});
  if (!sight) return std::nullopt;
  const auto along = [&](int column) {
    return camera.axes[column] * sight->x + camera.axes[3 + column] * sight->y +
           camera.axes[6 + column];
  };
  const Millimetres reach = (height - camera.height) / along(2);
  if (!(reach.value > 0) || !std::isfinite(reach.value)) return std::nullopt;
  return camera.eye + TableVector{reach * along(0), reach * along(1)};
}

std::optional<Millimetres> PixelSpan(const Camera& camera, TablePoint point, Millimetres height) {
  const auto here = Project(camera, point, height);
  const auto east = Project(camera, point + TableVector{1_mm, 0_mm}, height);
  const auto north = Project(camera, point + TableVector{0_mm, 1_mm}, height);
  if (!here || !east || !north) return std::nullopt;
  const double a = east->u - here->u;
  const double b = north->u - here->u;
  const double c = east->v - here->v;
  const double d = north->v - here->v;
  const double least = std::abs(std::hypot(a + d, c - b) - std::hypot(a - d, c + b)) / 2;
  if (!(least > 0)) return std::nullopt;
  return Millimetres{1 / least};
}

bool InPicture(const Lens& lens, PixelPoint pixel) {
  return pixel.u >= -0.5 && pixel.v >= -0.5 && pixel.u < lens.width - 0.5 &&
         pixel.v < lens.height - 0.5;
}

std::string ToBytes(const Camera& camera) {
  std::string bytes(kCameraTag);
  AppendWord(bytes, camera.lens.width);
  AppendWord(bytes, camera.lens.height);
  AppendWord(bytes, camera.mirrored ? 1 : 0);
  Camera copy = camera;
  for (const double* number : StoredNumbers(copy)) {
    AppendWord(bytes, std::bit_cast<std::uint64_t>(*number));
  }
  return bytes;
}

std::optional<Camera> CameraFromBytes(std::string_view bytes) {
  Camera camera;
  if (!bytes.starts_with(kCameraTag) || bytes.size() != ToBytes(camera).size()) return std::nullopt;
  bytes.remove_prefix(kCameraTag.size());
  camera.lens.width = static_cast<int>(TakeWord(bytes));
  camera.lens.height = static_cast<int>(TakeWord(bytes));
  camera.mirrored = TakeWord(bytes) != 0;
  for (double* number : StoredNumbers(camera)) {
    *number = std::bit_cast<double>(TakeWord(bytes));
    if (!std::isfinite(*number)) return std::nullopt;
  }
  if (camera.lens.width <= 0 || camera.lens.height <= 0) return std::nullopt;
  return camera;
}

}  // namespace umpire::calibration
