#include "tests/support/sheet_scene.h"

#include <algorithm>

namespace umpire::test {
namespace {

double Uniformly(std::mt19937& random, double least, double most) {
  return std::uniform_real_distribution(least, most)(random);
}

double Normally(std::mt19937& random, double deviation) {
  return std::normal_distribution(0.0, deviation)(random);
}

TablePoint SomewhereWithin(std::mt19937& random, Millimetres reach) {
  const Degrees bearing{Uniformly(random, 0, 360)};
  return ToTable({{}, bearing}, {0_mm, reach * std::sqrt(Uniformly(random, 0, 1))});
}

bool WellInView(const calibration::Camera& camera, TablePoint point, Millimetres height) {
  const auto pixel = Project(camera, point, height);
  return pixel && cv::Rect2d(10, 10, camera.lens.width - 20, camera.lens.height - 20)
                      .contains(cv::Point2d(pixel->u, pixel->v));
}

calibration::Camera RandomPhone(std::mt19937& random, cv::Size size) {
  const double focal =
      Uniformly(random, 24, 35) / std::hypot(36, 24) * std::hypot(size.width, size.height);
  calibration::Lens lens = calibration::PlainLens(size.width, size.height, {focal});
  lens.centre = {lens.centre.u + Normally(random, 0.008 * focal),
                 lens.centre.v + Normally(random, 0.008 * focal)};
  lens.distortion = {Normally(random, 0.02), Normally(random, 0.01)};
  const Millimetres height{Uniformly(random, 500, 1100)};
  const Millimetres back = height * std::tan(ToRadians({Uniformly(random, 0, 45)}));
  const TablePoint target = SomewhereWithin(random, 250_mm);
  return AimCamera(lens, target - TableVector{0_mm, back}, height, target, {Normally(random, 8)});
}

}  // namespace

SheetScene RandomSheetScene(std::mt19937& random, calibration::Paper paper, cv::Size size) {
  const auto [width, height] = SizeOf(paper);
  while (true) {
    SheetScene scene{.camera = RandomPhone(random, size), .lift = {Uniformly(random, 0.1, 0.8)}};
    scene.tagged_focal_length = scene.camera.lens.fx * (1 + Normally(random, 0.03));
    const Outline corners =
        Slab({{}, {Uniformly(random, 0, 360)}}, width, height, {}, {}).front().outline;
    std::ranges::transform(corners, scene.corners.begin(), [&](TablePoint corner) {
      return corner + TableVector{{Normally(random, 0.25)}, {Normally(random, 0.25)}};
    });
    if (std::ranges::all_of(
            corners, [&](TablePoint corner) { return WellInView(scene.camera, corner, {}); }))
      return scene;
  }
}

Flats SheetFlats(const SheetScene& scene, Paint cloth) {
  Flats flats = Slab({}, 1500_mm, 1500_mm, 0_mm, cloth);
  flats.push_back({{scene.corners.begin(), scene.corners.end()}, scene.lift, {232, 236, 238}});
  return flats;
}

PointedAt RandomSpot(std::mt19937& random, const SheetScene& scene, Millimetres reach,
                     Millimetres height, calibration::Pixels scatter) {
  TablePoint spot = SomewhereWithin(random, reach);
  while (!WellInView(scene.camera, spot, height)) spot = SomewhereWithin(random, reach);
  const calibration::PixelPoint pixel = Project(scene.camera, spot, height).value();
  return {spot,
          {pixel.u + Normally(random, scatter.value), pixel.v + Normally(random, scatter.value)}};
}

}  // namespace umpire::test
