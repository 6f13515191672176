#include "vision/survey/survey.h"

#include <gmock/gmock.h>

#include <opencv2/imgproc.hpp>

#include "rules/vocabulary/input_error.h"
#include "tests/support/locate_bases.h"
#include "tests/vision/markers/small_table.h"

namespace umpire::vision {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// The table is painted from `table.model`, and surveyed with `stated`, which starts the same.
class SurveyTest : public testing::Test {
 protected:
  SurveyTest() { table.model.table.anchors = AnchorsOf(table.model.table); }

  void Run(const cv::Mat& grey, const std::optional<calibration::Lens>& lens = {}) {
    survey = SurveyTable(stated, grey, lens);
  }
  void Run() { Run(table.Picture()); }

  [[nodiscard]] std::string Warnings() const {
    std::string all;
    for (const SetupWarning& warning : survey.warnings) all += warning.text + "\n";
    return all;
  }

  void ExpectOnly(SetupFault fault, const std::string& words) const {
    ASSERT_EQ(survey.warnings.size(), 1) << Warnings();
    EXPECT_EQ(survey.warnings[0].fault, fault) << Warnings();
    EXPECT_THAT(WithFileHint(survey.warnings[0]), HasSubstr(words));
    EXPECT_THAT(Warnings(), testing::Not(HasSubstr("`")));
  }

  // Every base is inside its own bound, and that is under `limit`.
  void ExpectPlaced(std::size_t count = 12, Millimetres limit = 1_mm) const {
    EXPECT_EQ(survey.bases.size(), count);
    for (const LocatedBase& base : survey.bases) {
      EXPECT_LT(table.ErrorOf(base).value, base.place.plus_minus.value) << base.base.unit.index;
      EXPECT_LT(base.place.plus_minus.value, limit.value) << base.base.unit.index;
    }
  }

  std::vector<Anchor>& Anchors() { return table.model.table.anchors; }

  test::SmallTable table;
  TableModel stated = table.model;
  Survey survey;
};

TEST_F(SurveyTest, PlacesEverythingThroughAnUnknownWideLens) {
  table.camera.lens.distortion = {-0.2, 0.05};
  stated.entry_points = {{.name = "Road", .marker = {{10}}},
                         {.name = "Lost", .marker = {{11}}},
                         {.name = "Ford", .at = {{0_mm, 200_mm}}}};
  stated.tokens = {{{8}, "Baton"}};
  test::Flats cards = test::TokenFlats(stated, {10}, {300_mm, 25_mm});
  cards += test::TokenFlats(stated, {8}, {640_mm, 560_mm});
  table.poses.pop_back();
  Run(table.Picture(cards));
  EXPECT_EQ(Warnings(), "");
  ExpectPlaced(11);
  EXPECT_THAT(survey.missing, ElementsAre(MarkerId{11}, MarkerId{31}));
  ASSERT_EQ(survey.entry_points.size(), 2);
  EXPECT_LT(Distance(survey.entry_points[0].at, {300_mm, 0_mm}), 0.3_mm);
  ASSERT_EQ(survey.tokens.size(), 1);
  EXPECT_LT(Distance(survey.tokens[0].place.pose.at, {640_mm, 560_mm}), 0.3_mm);
}

TEST_F(SurveyTest, NeedsNoHeightFromACameraFarToOneSide) {
  table.camera = test::CameraOver(table.model.table, 1280, 900, 800_mm, 40_deg);
  stated.camera_height.reset();
  Run();
  EXPECT_EQ(Warnings(), "");
  ExpectPlaced(12, 1.5_mm);
}

TEST_F(SurveyTest, AsksForTheHeightOfACameraThatLooksStraightDown) {
  table.camera = test::CameraOver(table.model.table, 1024, 720, 1000_mm, 0_deg);
  stated.camera_height.reset();
  table.poses.clear();
  Run();
  ExpectOnly(SetupFault::kCameraHeightNeeded, "camera.height");
}

TEST_F(SurveyTest, ReadsAMirroredPicture) {
  cv::Mat grey;
  cv::flip(table.Picture(), grey, 1);
  Run(grey, table.camera.lens);
  ExpectOnly(SetupFault::kMirrored, "mirrored");
  ExpectPlaced();
}

TEST_F(SurveyTest, AllowsForSwappedAnchors) {
  std::swap(Anchors()[1].marker, Anchors()[2].marker);
  Run();
  ExpectOnly(SetupFault::kAnchorsSwapped, "Anchors 1 and 2 are swapped");
  ExpectPlaced();
}

TEST_F(SurveyTest, AllowsForASwapAmongOnlyFourAnchors) {
  Anchors().resize(4);
  stated.table.anchors = Anchors();
  std::swap(Anchors()[0].marker, Anchors()[2].marker);
  Run();
  ExpectOnly(SetupFault::kAnchorsSwapped, "Anchors 0 and 2 are swapped");
  ExpectPlaced(12, 1.5_mm);
}

TEST_F(SurveyTest, NamesATurnedAnchor) {
  Anchors()[6].pose.facing = 90_deg;
  Run();
  ExpectOnly(SetupFault::kAnchorTurned, "Anchor 6 is turned by 90° clockwise");
  ExpectPlaced();
}

TEST_F(SurveyTest, LeavesOutAnAnchorThatIsOutOfPlace) {
  for (const int by : {8, 50, 200}) {
    Anchors()[4].pose.at.x = 450_mm + 1_mm * by;
    Run();
    ExpectOnly(SetupFault::kAnchorOutOfPlace,
               "Anchor 4 is out of place by about " + std::to_string(by) + " mm to the east");
    ExpectPlaced();
  }
}

TEST_F(SurveyTest, SaysWhatSizeTheTableLooks) {
  for (const auto& [width, depth] :
       {std::pair{900_mm, 610_mm}, {1200_mm, 600_mm}, {600_mm, 900_mm}}) {
    stated.table = {width, depth};
    Run();
    ExpectOnly(SetupFault::kTableSize, "table.size");
    const auto size = std::get<TableSizeIs>(survey.warnings.at(0).correction.value());
    EXPECT_LT(Distance({size.width, size.depth}, {900_mm, 600_mm}), 3_mm);
    ExpectPlaced(12, 8_mm);
  }
}

TEST_F(SurveyTest, NoticesAKitPrintedToFitThePage) {
  for (Anchor& anchor : Anchors()) anchor.size = anchor.size * 0.95;
  table.model.marker_size = table.model.marker_size * 0.95;
  Run();
  ExpectOnly(SetupFault::kPrintScale, "95.0%");
  ExpectPlaced(12, 60_mm);
}

TEST_F(SurveyTest, FindsBaseMarkersOfAnotherSize) {
  stated.marker_size = 16_mm;
  Run();
  ExpectOnly(SetupFault::kBaseMarkerSize, "about 20.0 mm where the game says 16 mm");
  ExpectPlaced(12, 15_mm);
}

TEST_F(SurveyTest, PlacesNeitherCopyOfAnIdThatIsInTwoPlaces) {
  Run(table.Picture(test::BaseFlats(table.model, table.BaseOf(5), {{820_mm, 420_mm}})));
  ExpectOnly(SetupFault::kMarkerTwice, "Marker 25 (Unit 5) is seen in two places");
  ExpectPlaced(11);
  EXPECT_THAT(survey.missing, ElementsAre(MarkerId{25}));
}

TEST_F(SurveyTest, IsNotMisledByASpareAnchor) {
  Anchors().push_back({{2}, {{270_mm, 370_mm}, 20_deg}});
  Run();
  ExpectOnly(SetupFault::kMarkerTwice, "Anchor 2");
  ExpectPlaced();
}

TEST_F(SurveyTest, LeavesOutABaseOnAHillThatTheGameFileLacks) {
  stated.terrain.clear();
  Run();
  ExpectOnly(SetupFault::kMarkerOffItsLevel, "about 40 mm higher");
  ExpectPlaced(11);
}

TEST_F(SurveyTest, SaysHowLargeMarkersMustBe) {
  stated.marker_size = 6_mm;
  table.poses.clear();
  Run();
  ExpectOnly(SetupFault::kMarkersTooSmall, "too small");
  EXPECT_NEAR(survey.exactness.advised_marker_size.value, 11, 1);
}

TEST_F(SurveyTest, ScalesALensOfAnotherResolutionAndSetsAsideOneOfAnotherShape) {
  const cv::Mat grey = table.Picture();
  Run(grey, calibration::PlainLens(2048, 1440, table.camera.lens.fx * 2));
  EXPECT_EQ(Warnings(), "");
  Run(grey, calibration::PlainLens(1920, 1080, {1500}));
  ExpectOnly(SetupFault::kLensDoesNotFit, "another shape");
  ExpectPlaced();
}

TEST_F(SurveyTest, ALensFileThatIsSetAsideLeavesNoTrace) {
  const cv::Mat grey = table.Picture();
  const Survey without = SurveyTable(stated, grey);
  for (const double k1 : {-0.3, 0.4}) {
    calibration::Lens other = calibration::PlainLens(1024, 720, table.camera.lens.fx * (1 + k1));
    other.fy = other.fy * 1.023;
    other.distortion = {k1, 0.1};
    Run(grey, other);
    ExpectOnly(SetupFault::kLensDoesNotFit, "set aside");
    EXPECT_EQ(survey.fitted.camera, without.fitted.camera);
    EXPECT_EQ(survey.fitted.covariance, without.fitted.covariance);
  }
}

TEST_F(SurveyTest, PixelsNeedNotBeSquare) {
  const cv::Mat square = table.Picture();
  for (const cv::Size size : {cv::Size(1024, 737), {1365, 720}}) {
    cv::Mat grey;
    cv::resize(square, grey, size, 0, 0, cv::INTER_CUBIC);
    Run(grey);
    EXPECT_EQ(Warnings(), "");
    // So few markers cannot tell a slight stretch from a tilted crop, which differ on the hill.
    ExpectPlaced(12, 10_mm);
    for (std::size_t i = 1; i < survey.bases.size(); ++i)
      EXPECT_LT(survey.bases[i].place.plus_minus.value, 1) << i;
  }
}

TEST_F(SurveyTest, NamesTheFamilyThatTheAnchorsAreOf) {
  EXPECT_FALSE(ExplainUnreadAnchors(stated, table.Picture()));
  EXPECT_THAT(ExplainUnreadAnchors(stated, ~table.Picture()).value().text,
              HasSubstr("white on black"));
  for (const char* family : {"aruco_5x5_250", "apriltag_36h11"}) {
    table.model.marker_family = family;
    const SetupWarning why = ExplainUnreadAnchors(stated, table.Picture()).value();
    EXPECT_EQ(std::get<MarkerFamilyIs>(why.correction.value()).name, family);
  }
}

TEST_F(SurveyTest, FourAnchorsAreEnoughAndThreeAreNot) {
  Anchors().resize(4);
  Run();
  ExpectOnly(SetupFault::kAnchorsUnseen, "Anchors 4, 5, 6 and 7");
  ExpectPlaced(12, 1.5_mm);
  Anchors().resize(3);
  EXPECT_THAT([&] { Run(); }, testing::ThrowsMessage<InputError>(
                                  AllOf(HasSubstr("anchors 0, 1 and 2"), HasSubstr("Uncover"))));
}

TEST_F(SurveyTest, RefusesBlankPicturesOfAnySize) {
  for (const cv::Size size : {cv::Size(1, 1), {3000, 2}, {30, 30}, {640, 480}}) {
    EXPECT_THAT([&] { Run(cv::Mat(size, CV_8U, cv::Scalar(90))); },
                testing::ThrowsMessage<InputError>(HasSubstr("no anchor")));
  }
}

TEST_F(SurveyTest, NothingSeemsToMoveAfterAKnock) {
  table.camera.lens.distortion = {-0.1, 0.02};
  Anchors()[1].pose.at.x += 0.8_mm;
  Anchors()[3].pose.at.y -= 0.7_mm;
  Run();
  const MarkerReader reader(stated);
  Anchors()[5].pose.at.y += 4_mm;
  Anchors().pop_back();
  for (const double knock : {0.1, 1.0}) {
    table.camera =
        AimCamera(table.camera.lens, table.camera.eye + TableVector{6_mm, 3_mm} * knock,
                  table.camera.height, TablePoint{450_mm + 12_mm * knock, 300_mm}, 1_deg * knock);
    const cv::Mat grey = table.Picture();
    const auto after = RefitCamera(reader, grey, survey.fitted);
    ASSERT_TRUE(after);
    const auto bases = LocateBases(stated, *after, reader.Search(grey, *after));
    ASSERT_EQ(bases.size(), 12);
    for (std::size_t i = 0; i < bases.size(); ++i) {
      EXPECT_LT(Distance(bases[i].place.pose.at, survey.bases.at(i).place.pose.at).value, 0.3) << i;
    }
  }
  Anchors().resize(2);
  EXPECT_FALSE(RefitCamera(reader, table.Picture(), survey.fitted));
  EXPECT_EQ(AnchorsInView(reader, table.Picture()).size(), 2);
}

}  // namespace
}  // namespace umpire::vision
