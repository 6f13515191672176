#include "calibration/lens_file.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <opencv2/core.hpp>

#include "calibration/camera.h"
#include "rules/vocabulary/input_error.h"
#include "tests/support/aimed_camera.h"
#include "tests/support/paths.h"

namespace umpire::calibration {
namespace {

const Lens kFiledLens{1920,   1080,         {1500.25},
                      {1498}, {950.5, 545}, {-0.1, 0.05, 0.002, -1e-5, 0.01}};

// As the first release wrote it, into lens files and into matches.
const std::string kReleasedLensText = R"(%YAML:1.0
---
image_width: 1920
image_height: 1080
camera_matrix: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [ 1500.25, 0.0, 950.5, 0.0, 1498.0, 545.0, 0.0, 0.0, 1.0 ]
distortion_coefficients: !!opencv-matrix
   rows: 1
   cols: 5
   dt: d
   data: [ -0.1, 0.05, 0.002, -1.e-05, 0.01 ]
)";

std::string LensTextWith(const std::string& old_text, const std::string& new_text) {
  std::string text = kReleasedLensText;
  return text.replace(text.find(old_text), old_text.size(), new_text);
}

PixelPoint SeenThrough(const Lens& lens, Degrees roll) {
  return Project(AimCamera(lens, {}, 1000_mm, {}, roll), {500_mm, 250_mm}).value();
}

TEST(LensFile, ReadsBackExactly) {
  Lens rational = kFiledLens;
  rational.distortion[7] = 1.0 / 3;
  rational.quarter_turns = 3;
  EXPECT_EQ(LensFromText(LensToText(kFiledLens), "lens"), kFiledLens);
  EXPECT_EQ(LensFromText(LensToText(rational), "lens"), rational);
}

TEST(LensFile, IsReadByOpenCv) {
  const cv::FileStorage file(LensToText(kFiledLens),
                             cv::FileStorage::READ | cv::FileStorage::MEMORY);
  EXPECT_EQ(file["camera_matrix"].mat().at<double>(1, 2), 545);
  EXPECT_EQ(file["distortion_coefficients"].mat().at<double>(3), -1e-5);
}

TEST(LensFile, ReadsEachFormOfFileStorage) {
  for (const char* ending : {".yaml", ".xml", ".json"}) {
    cv::FileStorage file(ending, cv::FileStorage::WRITE | cv::FileStorage::MEMORY);
    file << "note" << "more" << "image_width" << 640 << "image_height" << 480;
    file << "camera_matrix" << cv::Mat(cv::Matx33f(500, 0, 320, 0, 510, 240, 0, 0, 1));
    file << "distortion_coefficients" << cv::Mat(cv::Vec4d(0.5, 0, 0, 0.25));
    EXPECT_EQ(LensFromText(file.releaseAndGetString(), ending),
              (Lens{640, 480, {500}, {510}, {320, 240}, {0.5, 0, 0, 0.25}}));
  }
}

TEST(LensFile, ReadsWhatRosWritesEvenFromWindows) {
  const Lens lens = LensFromText(
      "\xEF\xBB\xBFimage_width: 640\r\nimage_height: 480\r\ncamera_matrix:\r\n  rows: 3\r\n  cols: "
      "3\r\n"
      "  data: [500, 0, 320, 0, 510, 240, 0, 0, 1]\r\ndistortion_model: plumb_bob\r\n"
      "distortion_coefficients:\r\n  rows: 1\r\n  cols: 5\r\n  data: [0.5, 0, 0, 0.25, 0]\r\n",
      "ros");
  EXPECT_EQ(lens, (Lens{640, 480, {500}, {510}, {320, 240}, {0.5, 0, 0, 0.25}}));
}

TEST(LensFile, ReadsTheSameLensHoweverItWasSaved) {
  std::string old_mac = kReleasedLensText;
  std::ranges::replace(old_mac, '\n', '\r');
  const std::string matrix = "[[1500.25, 0, 950.5], [0, 1498, 545], [0, 0, 1]]\n";
  const std::string terms = "[[-0.1, 0.05, 0.002, -1.0e-05, 0.01]]\n";
  const std::string py_yaml =
      "camera_matrix:\n  cols: 3\n  data:\n  - 1500.25\n  - 0.0\n  - 950.5\n  - 0.0\n  - 1498.0\n"
      "  - 545.0\n  - 0.0\n  - 0.0\n  - 1.0\n  rows: 3\ndistortion_coefficients:\n- -0.1\n- 0.05\n"
      "- 0.002\n- -1.0e-05\n- 0.01\nimage_height: 1080\nimage_width: 1920\n";
  const std::string forms[] = {
      kReleasedLensText,
      "\xEF\xBB\xBF" + kReleasedLensText,
      LensTextWith("%YAML:1.0\n---\n", ""),
      LensTextWith("%YAML:1.0\n---\nimage_width: ", "image_width:"),
      old_mac,
      py_yaml,
      LensTextWith("image_width", "image_Width"),
      LensTextWith("camera_matrix", "Camera_Matrix"),
      "cameraResolution: [1920, 1080]\ncameraMatrix: " + matrix + "dist_coeffs: " + terms,
      "width: 1920\nheight: 1080\nK: " + matrix + "D: " + terms};
  for (const std::string& text : forms) EXPECT_EQ(LensFromText(text, "lens"), kFiledLens) << text;
}

TEST(LensFile, SaysWhatIsWrong) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "empty"},
      {std::string("\xFF\xD8\0", 3), "not a lens file"},
      {"a: " + std::string(100000, '['), "not a lens file"},
      {"%YAML:1.0\na: " + std::string(100000, '['), "not a lens file"},
      {"image_width: &loop [*loop, *loop]", "not a number"},
      {"# oST version 5.0 parameters\n\n[image]\n\nwidth\n640\n", "ROS's .ini form"},
      {"table:\n  size: [1800, 1200]\n", "no `image_width`"},
      {kReleasedLensText.substr(0, 135), "cut off"},
      {LensTextWith("1080", "-4"), "`image_height` must be"},
      {LensTextWith("1500.25", ".nan"), "not a number"},
      {LensTextWith("1500.25", "4.2"), "focal lengths"},
      {LensTextWith("950.5", "3000"), "outside the picture"},
      {LensTextWith("0.01 ]", "0.01, 0, 0, 0, 0.2, 0, 0, 0 ]"), "thin-prism"},
      {LensToText(kFiledLens) + "distortion_model: equidistant\n", "fisheye"},
  };
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { (void)LensFromText(bad.first, "cam.yaml"); },
                testing::ThrowsMessage<InputError>(testing::AllOf(testing::StartsWith("cam.yaml: "),
                                                                  testing::HasSubstr(bad.second))));
  }
  EXPECT_THROW((void)ReadLens(test::Scratch() / "none.yaml"), InputError);
}

TEST(LensForPicture, ScalesAboutThePicturesCorner) {
  const PixelPoint whole = SeenThrough(kFiledLens, {});
  const PixelPoint half = SeenThrough(AdaptLensToPicture(kFiledLens, {960, 540}), {});
  EXPECT_NEAR(half.u, (whole.u + 0.5) / 2 - 0.5, 1e-9);
  EXPECT_NEAR(half.v, (whole.v + 0.5) / 2 - 0.5, 1e-9);
  EXPECT_EQ(AdaptLensToPicture(kFiledLens, {854, 480}).width, 854);
}

TEST(LensForPicture, TurnsAsThePictureDoes) {
  const PixelPoint stored = SeenThrough(kFiledLens, {});
  const PixelPoint upright = SeenThrough(AdaptLensToPicture(kFiledLens, {1080, 1920, 1}), -90_deg);
  EXPECT_NEAR(upright.u, 1079 - stored.v, 1e-9);
  EXPECT_NEAR(upright.v, stored.u, 1e-9);
  EXPECT_EQ(RotatedLens(RotatedLens(kFiledLens, -1), 1), kFiledLens);
}

TEST(LensForPicture, TurnsUpsideDownOnlyWhenBothSayHowTheyWereHeld) {
  Lens tagged = kFiledLens;
  tagged.quarter_turns = 0;
  EXPECT_EQ(AdaptLensToPicture(tagged, {1920, 1080, 2}), RotatedLens(tagged, 2));
  EXPECT_EQ(AdaptLensToPicture(kFiledLens, {1920, 1080, 2}), kFiledLens);
}

TEST(LensForPicture, RefusesToGuess) {
  EXPECT_THAT([] { (void)AdaptLensToPicture(kFiledLens, {1080, 1920}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("which way it was turned")));
  EXPECT_THAT([] { (void)AdaptLensToPicture(kFiledLens, {1600, 1200}); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("another shape")));
}

}  // namespace
}  // namespace umpire::calibration
