#include "vision/stills/dispute.h"

#include <gmock/gmock.h>

#include <opencv2/core.hpp>

#include "rules/table/gap_bound.h"
#include "rules/vocabulary/input_error.h"
#include "tests/support/painted_table.h"
#include "vision/stills/evidence_picture.h"

namespace umpire::vision {
namespace {

constexpr UnitId kDisputedFoot{0};
constexpr UnitId kDisputedGuns{1};
constexpr UnitId kDisputedLine{2};
constexpr UnitId kDisputedReserve{3};
constexpr EntryId kDisputedRoad{0};

struct DisputedTable {
  TableModel model;
  cv::Mat picture;
  Survey survey;
};

// Foot spans x 270 to 330 and y 130 to 170. Guns, 40 mm round, are on a hill 200 mm east of it.
// Line has three bases from x 470 to 650 and y 430 to 470, of which only the first has a marker.
const DisputedTable& Disputed() {
  static const DisputedTable kTable = [] {
    TableModel model = BareTable(900_mm, 600_mm);
    model.camera_height = 1000_mm;
    model.terrain.Add(
        {.name = "Hill",
         .points = {{480_mm, 80_mm}, {620_mm, 80_mm}, {620_mm, 220_mm}, {480_mm, 220_mm}},
         .height = 40_mm});
    model.entry_points.Add({.name = "Road", .marker = MarkerId{10}});
    const auto oblong = [](int marker) {
      return Base{.frontage = 60_mm, .depth = 40_mm, .markers = {{{marker}, {0_mm, -31_mm}}}};
    };
    const Base unmarked{.frontage = 60_mm, .depth = 40_mm};
    model.units.Add({.name = "Foot", .bases = {oblong(20)}});
    model.units.Add({.name = "Guns", .bases = {{BaseShape::kRound, 40_mm, 40_mm, {{{21}, {}}}}}});
    model.units.Add({.name = "Line", .bases = {oblong(22), unmarked, unmarked}});
    model.units.Add({.name = "Reserve", .bases = {oblong(23)}});

    test::Flats flats = test::TableFlats(model);
    flats += test::TokenFlats(model, {10}, {200_mm, 30_mm});
    flats += test::BaseFlats(model, model.units[kDisputedFoot].bases[0], {{300_mm, 150_mm}});
    flats +=
        test::BaseFlats(model, model.units[kDisputedGuns].bases[0], {{550_mm, 150_mm}, 70_deg});
    flats += test::BaseFlats(model, model.units[kDisputedLine].bases[0], {{500_mm, 450_mm}});
    const calibration::Camera camera = test::CameraOver(model.table, 1600, 1100, 1000_mm);
    const cv::Mat picture = test::PaintTable(camera, flats);
    return DisputedTable{model, picture, SurveyTable(model, test::Grey(picture), camera.lens)};
  }();
  return kTable;
}

Measurement MeasureDisputed(const MeasureTarget& from, const MeasureTarget& to) {
  return Measure(Disputed().model, Disputed().survey, from, to);
}

TEST(IsWithin, IsCloseWhereverTheBoundReachesTheLimit) {
  EXPECT_EQ(IsWithin(199.49_mm, 0.5_mm, 200_mm), Within::kYes);
  EXPECT_EQ(IsWithin(199.5_mm, 0.5_mm, 200_mm), Within::kClose);
  EXPECT_EQ(IsWithin(200.5_mm, 0.5_mm, 200_mm), Within::kClose);
  EXPECT_EQ(IsWithin(200.51_mm, 0.5_mm, 200_mm), Within::kNo);
}

TEST(Measure, GoesFromEdgeToEdgeBetweenEveryKindOfThing) {
  struct Case {
    const char* name;
    MeasureTarget from, to;
    double gap;
  };
  const Case cases[] = {
      {"unit to a unit on a hill", kDisputedFoot, kDisputedGuns, 200},
      {"unit to terrain", kDisputedFoot, FeatureId{0}, 150},
      {"terrain to a unit in it", FeatureId{0}, kDisputedGuns, 0},
      {"entry point to unit", kDisputedRoad, kDisputedFoot, std::hypot(70, 130)},
      {"entry point to terrain", kDisputedRoad, FeatureId{0}, std::hypot(280, 80)},
      {"point to unit", TablePoint{300_mm, 400_mm}, kDisputedFoot, 230},
  };
  for (const Case& c : cases) {
    SCOPED_TRACE(c.name);
    const Evidence evidence = MeasureDisputed(c.from, c.to).evidence;
    EXPECT_NEAR(evidence.length.value, c.gap, evidence.plus_minus.value);
    EXPECT_THAT(evidence.plus_minus.value, testing::AllOf(testing::Gt(0), testing::Lt(1.5)));
    EXPECT_NEAR(Distance(evidence.from.at, evidence.to.at).value, evidence.length.value, 0.01);
  }
  const Evidence typed = MeasureDisputed(TablePoint{}, TablePoint{30_mm, 40_mm}).evidence;
  EXPECT_EQ(typed.length, 50_mm);
  EXPECT_EQ(typed.plus_minus, 0_mm);
}

// What two bases share, such as a shift of the anchors, does not change the gap between them.
TEST(Measure, GivesABoundThatHoldsAndIsNoWiderThanARulings) {
  const std::vector<LocatedBase>& bases = Disputed().survey.bases;
  const Evidence evidence = MeasureDisputed(kDisputedFoot, kDisputedGuns).evidence;
  EXPECT_LE(Abs(evidence.length - 200_mm), evidence.plus_minus);
  EXPECT_LE(evidence.plus_minus,
            GapBound(bases.at(0).place.plus_minus, bases.at(1).place.plus_minus));
}

TEST(Measure, CallsItCloseWhereTheAnswerHangsOnABaseThatWasNotSeen) {
  const Measurement measured = MeasureDisputed(kDisputedLine, TablePoint{750_mm, 450_mm});
  EXPECT_NEAR(measured.evidence.length.value, 100, 1);
  EXPECT_THAT(measured.warnings,
              testing::ElementsAre(testing::HasSubstr("1 of the 3 bases of Line")));
  EXPECT_EQ(Judge(measured, 50_mm), Within::kNo);
  EXPECT_EQ(Judge(measured, 150_mm), Within::kClose);
  EXPECT_EQ(Judge(measured, 250_mm), Within::kYes);
}

TEST(Measure, NamesTheMarkerOfAUnitThatIsNotThere) {
  EXPECT_THAT(
      [] { MeasureDisputed(kDisputedFoot, kDisputedReserve); },
      testing::ThrowsMessage<InputError>(testing::HasSubstr("Reserve was not found: marker 23")));
}

TEST(MeasureZone, TestsWidthAndDepthAtTheFurthestPoint) {
  Millimetres depth = 200_mm;
  const auto zone = [&](UnitId unit, bool unopposed = false) {
    return MeasureZone(Disputed().model, Disputed().survey, unit, kDisputedRoad,
                       {300_mm, unopposed ? std::nullopt : std::optional(depth)}, "typed");
  };
  const ZoneMeasurement inside = zone(kDisputedFoot);
  EXPECT_EQ(inside.within, Within::kYes);
  EXPECT_NEAR(inside.width.by.value, -170, inside.width.plus_minus.value);
  EXPECT_NEAR(inside.depth.by.value, -30, inside.depth.plus_minus.value);

  const ZoneMeasurement wide = zone(kDisputedGuns);
  EXPECT_EQ(wide.within, Within::kNo);
  EXPECT_EQ(wide.evidence.verdict, "Too wide by 70 mm");
  EXPECT_LT(Distance(wide.evidence.from.at, {200_mm, 150_mm}), 1_mm);

  depth = 170_mm;
  EXPECT_EQ(zone(kDisputedFoot).within, Within::kClose);
  depth = 160_mm;
  EXPECT_EQ(zone(kDisputedFoot).evidence.verdict, "Too deep by 10 mm");
  EXPECT_EQ(zone(kDisputedFoot, true).within, Within::kYes);
}

// The photo is black but for a red dot at each end of the line, which its ring must surround.
TEST(DrawEvidence, MagnifiesEachEndOfTheLineExactly) {
  cv::Mat photo(300, 400, CV_8UC3, cv::Scalar::all(0));
  photo.at<cv::Vec3b>(100, 50) = photo.at<cv::Vec3b>(200, 350) = {0, 0, 255};
  const Evidence evidence{.from_name = "騎兵 <b>",
                          .to_name = "\xFF",
                          .from = {{50_mm, 100_mm}},
                          .to = {{350_mm, 200_mm}}};
  const cv::Mat drawn = DrawEvidence(evidence, photo, [](TablePoint3d spot) {
    return calibration::PixelPoint{spot.at.x.value, spot.at.y.value};
  });
  ASSERT_EQ(drawn.cols, 1400);
  // Each is beside the middle of its panel, away from the line.
  for (const cv::Point at : {cv::Point(1209, 188), cv::Point(1212, 571)}) {
    EXPECT_GT(drawn.at<cv::Vec3b>(at)[2], 200);
    EXPECT_LT(drawn.at<cv::Vec3b>(at)[0], 60);
  }
}

TEST(DrawEvidence, CopesWithALineThatIsOutOfThePicture) {
  Evidence evidence = MeasureDisputed(kDisputedFoot, kDisputedGuns).evidence;
  evidence.limit = {200_mm, "a test", Within::kClose};
  const PixelFromTable nowhere = [](TablePoint3d) { return std::nullopt; };
  const PixelFromTable far_away = [](TablePoint3d spot) {
    return calibration::PixelPoint{spot.at.x.value * 1e6, -1e9};
  };
  for (const PixelFromTable& mapping : {nowhere, far_away}) {
    EXPECT_GT(DrawEvidence(evidence, test::Grey(Disputed().picture), mapping).rows, 900);
  }
}

}  // namespace
}  // namespace umpire::vision
