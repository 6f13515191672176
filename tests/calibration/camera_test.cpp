#include "calibration/camera.h"

#include <gtest/gtest.h>

#include <opencv2/calib3d.hpp>

#include "calibration/fitted_camera.h"
#include "tests/support/aimed_camera.h"

namespace umpire::calibration {
namespace {

Camera WideCamera() {
  Lens lens = PlainLens(1920, 1080, {850});
  lens.centre = {955, 547};
  lens.distortion = {-0.28, 0.07, 4e-4, -3e-4, 0.002, 0.01, 0, 0};
  return AimCamera(lens, {850_mm, 400_mm}, 1000_mm, {900_mm, 600_mm}, 4_deg);
}

TEST(Camera, ProjectsAsOpenCvDoes) {
  const Camera camera = WideCamera();
  const cv::Vec3d local =
      cv::Matx33d(camera.axes.data()) * cv::Vec3d(1500 - 850, 900 - 400, 40 - 1000);
  std::vector<cv::Point2d> expected;
  cv::projectPoints(std::vector<cv::Point3d>{local}, cv::Vec3d(), cv::Vec3d(),
                    cv::Matx33d(850, 0, 955, 0, 850, 547, 0, 0, 1), camera.lens.distortion,
                    expected);
  const auto pixel = Project(camera, {1500_mm, 900_mm}, 40_mm);
  ASSERT_TRUE(pixel);
  EXPECT_NEAR(pixel->u, expected[0].x, 1e-9);
  EXPECT_NEAR(pixel->v, expected[0].y, 1e-9);
}

TEST(Camera, LocateUndoesProjectEvenInTheCornersOfAWideLens) {
  for (const bool mirrored : {false, true}) {
    Camera camera = WideCamera();
    camera.mirrored = mirrored;
    for (const PixelPoint pixel :
         {PixelPoint{0, 0}, {1919, 0}, {1919, 1079}, {0, 1079}, {955, 547}}) {
      const auto point = Locate(camera, pixel, 25_mm);
      ASSERT_TRUE(point);
      const auto back = Project(camera, *point, 25_mm);
      ASSERT_TRUE(back);
      EXPECT_NEAR(back->u, pixel.u, 1e-6);
      EXPECT_NEAR(back->v, pixel.v, 1e-6);
    }
  }
}

TEST(Camera, StraightDownHasNorthUpAndARaisedSpotFurtherOut) {
  const Camera camera = AimCamera(PlainLens(1001, 1001, {1000}), {}, 1000_mm, {});
  EXPECT_EQ(Project(camera, {100_mm, 200_mm}), (PixelPoint{600, 300}));
  EXPECT_EQ(Project(camera, {100_mm, 200_mm}, 500_mm), (PixelPoint{700, 100}));
  EXPECT_NEAR(PixelSpan(camera, {}, 500_mm)->value, 0.5, 1e-9);
}

TEST(Camera, HasNoAnswerBehindItOrPastTheFoldOfItsLens) {
  Camera camera = AimCamera(PlainLens(1000, 1000, {1000}), {}, 1000_mm, {});
  EXPECT_FALSE(Project(camera, {}, 1200_mm));
  EXPECT_FALSE(Locate(camera, {500, 500}, 1200_mm));
  camera.lens.distortion[0] = -0.3;
  EXPECT_FALSE(Project(camera, {1500_mm, 0_mm}));
  EXPECT_FALSE(Locate(camera, {1400, 500}));
}

TEST(Camera, ComesBackExactlyFromItsBytesAndFromNothingElse) {
  Camera camera = WideCamera();
  camera.mirrored = true;
  const std::string bytes = ToBytes(camera);
  EXPECT_EQ(CameraFromBytes(bytes), camera);
  EXPECT_FALSE(CameraFromBytes(""));
  EXPECT_FALSE(CameraFromBytes(bytes.substr(0, bytes.size() - 1)));
  EXPECT_FALSE(CameraFromBytes(bytes.substr(0, bytes.size() - 8) + std::string(8, '\xff')));
}

}  // namespace
}  // namespace umpire::calibration
