#include "calibration/marker_family.h"

#include <gmock/gmock.h>

#include <opencv2/core.hpp>

#include "rules/vocabulary/input_error.h"
#include "tests/support/painted_table.h"

namespace umpire::calibration {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(MarkerFamily, KnowsItsSize) {
  EXPECT_EQ(MarkerFamily("aruco_4x4_250").Count(), 250);
  EXPECT_EQ(MarkerFamily("aruco_4x4_250").Side(), 6);
  EXPECT_EQ(MarkerFamily("aruco_7x7_1000").Side(), 9);
  EXPECT_EQ(MarkerFamily("aruco_original").Count(), 1024);
  EXPECT_EQ(MarkerFamily("apriltag_36h11").Count(), 587);
}

TEST(MarkerFamily, StandsAprilTagsAsTheirAuthorsPublishThem) {
  EXPECT_EQ(MarkerFamily("apriltag_16h5").Cells({1}).bits, 0x2ea5U);
  EXPECT_EQ(MarkerFamily("apriltag_25h9").Cells({1}).bits, 0x1e4d1b6U);
  EXPECT_EQ(MarkerFamily("apriltag_36h11").Cells({1}).bits, 0xd97f18b49U);
}

TEST(MarkerFamily, RefusesWhatItLacks) {
  EXPECT_THAT([] { MarkerFamily("qr"); }, ThrowsMessage<InputError>(HasSubstr("apriltag_36h11")));
  EXPECT_THAT([] { (void)MarkerFamily("aruco_4x4_50").Cells({50}); },
              ThrowsMessage<InputError>(HasSubstr("0 to 49")));
}

TEST(MarkerFamily, IsReadBackByOpenCvWithItsTopLeftCornerFirst) {
  const Camera camera = AimCamera(PlainLens(200, 200, {400}), {}, 200_mm, {});
  const Pose pose{.facing = 20_deg};
  const PixelPoint top_left = *Project(camera, ToTable(pose, {-25_mm, 25_mm}));
  for (const std::string& name : MarkerFamily::Names()) {
    SCOPED_TRACE(name);
    const MarkerFamily family(name);
    const cv::Mat picture = test::PaintTable(camera, test::Marker(family, {17}, pose, 50_mm, 0_mm),
                                             {.floor = {238, 238, 238}});
    const std::vector<ArucoDetection> found = DetectWithOpenCv(picture, family);
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].id.value, 17);
    EXPECT_NEAR(found[0].corners[0].u, top_left.u, 1);
    EXPECT_NEAR(found[0].corners[0].v, top_left.v, 1);
  }
}

TEST(TablePainter, RepaintsAnAreaAsItWouldPaintTheWhole) {
  const TableModel model = BareTable(900_mm, 600_mm);
  const Camera camera = test::CameraOver(model.table, 640, 480);
  test::Flats flats = test::TableFlats(model);
  cv::Mat picture = test::PaintTable(camera, flats);
  const test::Flats token = test::TokenFlats(model, {8}, {300_mm, 200_mm});
  flats += token;
  const cv::Mat whole = test::PaintTable(camera, flats);
  EXPECT_GT(cv::norm(picture, whole, cv::NORM_INF), 50);
  test::Repaint(picture, test::AreaOf(camera, token), camera, flats);
  EXPECT_LE(cv::norm(picture, whole, cv::NORM_INF), 1);
}

}  // namespace
}  // namespace umpire::calibration
