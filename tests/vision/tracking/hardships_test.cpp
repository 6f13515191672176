// Sun, clutter and a camera that is never still; and what is said when a piece cannot be read.
#include <opencv2/imgproc.hpp>

#include "tests/vision/tracking/tracked_table.h"

namespace umpire::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using TrackedHardships = TrackedTable;

constexpr Pose kAdvanced{{250_mm, 390_mm}};
const Paint kUnderside{85, 130, 175};

cv::Mat Shaken(const cv::Mat& picture, Seconds time, double pixels) {
  const double t = time.value;
  cv::Mat warp = cv::getRotationMatrix2D(cv::Point2f(cv::Point(picture.size() / 2)),
                                         0.02 * pixels * std::sin(5 * t), 1);
  warp.at<double>(0, 2) += pixels * std::sin(13 * t);
  warp.at<double>(1, 2) += pixels * std::sin(8 * t + 1);
  cv::Mat shaken;
  cv::warpAffine(picture, shaken, warp, picture.size(), cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  return shaken;
}

Flats BookOver(Pose pose) { return Slab(pose, 150_mm, 190_mm, 40_mm, {75, 105, 92}); }

TEST_F(TrackedHardships, ACameraThatIsNeverStillSeesAMoveAndACasualtyAndNothingElse) {
  filter = [](const cv::Mat& picture, Seconds time) { return Shaken(picture, time, 4); };
  Open();
  table.Move(kFoot, kAdvanced);
  table.TakeOff(kGuns);
  Linger(7_s);
  ASSERT_THAT(Said(), ElementsAre("Foot rested", "Guns lost 0"));
  ExpectAt(0, 0, kAdvanced);
  EXPECT_THAT(tracker.WhyNotTracking(), IsEmpty());
}

TEST_F(TrackedHardships, HalfASecondOfHandHeldFilmPlacesItsUnits) {
  filter = [](const cv::Mat& picture, Seconds time) { return Shaken(picture, time, 14); };
  table.Wait(0.4_s);
  Flush();
  ASSERT_THAT(Said(), ElementsAre("Foot rested", "Guns rested", "Horse rested", "first view"));
  ExpectAt(1, 0, kGunsStart);
}

TEST_F(TrackedHardships, AMoveIsNotLostWhenTheFilmEndsWithTheCameraBeingPickedUp) {
  Open();
  table.Reach(kLeftHorseStart);
  table.Glide({kAdvanced}, 0.4_s, &table.bases[kLeftHorse]);
  table.Glide({kRightHorseStart}, 0.3_s);
  table.Wait(1_s);
  ASSERT_THAT(Said(), IsEmpty());
  table.look.light = 0;
  table.Wait(0.5_s);
  Flush();
  ASSERT_THAT(Said(), ElementsAre("Horse rested"));
  ExpectAt(0, 0, kAdvanced);
}

TEST_F(TrackedHardships, ASmallShiftIsNotLostInANewSurvey) {
  Open();
  table.Skip(20_s);
  table.camera = CameraOver(table.model.table, 1280, 720, 1100_mm);
  table.bases[kFoot].pose.at.y += 2.5_mm;
  table.Wait(2.5_s);
  ASSERT_THAT(Said(), ElementsAre("Foot rested"));
  ExpectAt(0, 0, table.bases[kFoot].pose);
}

TEST_F(TrackedHardships, AMoveAndACasualtyAreSeenUnderANewPatchOfSun) {
  Open();
  filter = [](const cv::Mat& picture, Seconds /*time*/) {
    cv::Mat lit = picture.clone();
    cv::Mat patch = lit.colRange(0, lit.cols / 3);
    cv::multiply(patch, cv::Scalar(1.45, 1.54, 1.6), patch);
    return lit;
  };
  table.Wait(0.5_s);
  table.TakeOff(kFoot);
  table.Move(kGuns, kAdvanced);
  Linger(6_s);
  EXPECT_THAT(Said(), ElementsAre("Guns rested", "Foot lost 0"));
}

TEST_F(TrackedHardships, AGreenBookOnAGreenClothMakesNoCasualty) {
  Open();
  table.props = BookOver(kFootStart);
  Linger(20_s);
  EXPECT_EQ(Whereabouts(kFoot), Presence::kCovered);
  EXPECT_THAT(Said(), IsEmpty());
}

TEST_F(TrackedHardships, ABookThatLiesOnAUnitWhenAMatchIsResumedMakesNoCasualty) {
  table.props = Slab(kFootStart, 210_mm, 260_mm, 40_mm, {40, 60, 150});
  tracker = vision::Tracker(table.model, std::nullopt, {.bases = {{kFoot, kFootStart}}});
  Linger(12_s);
  EXPECT_EQ(Whereabouts(kFoot), Presence::kCovered);
  EXPECT_THAT(Said(), testing::Not(Contains("Foot lost 0")));
}

TEST_F(TrackedHardships, AHeapOfDiceOfTheUnitsOwnColourHidesNoCasualty) {
  Open();
  table.TakeOff(kFoot);
  for (int die = 0; die < 6; ++die) {
    const TablePoint at{520_mm + 17_mm * (die % 3), die < 3 ? 420_mm : 437_mm};
    table.props += Slab({at}, 16_mm, 16_mm, 16_mm, {55, 85, 110});
  }
  Linger(7_s);
  EXPECT_THAT(Said(), ElementsAre("Foot lost 0"));
}

TEST_F(TrackedHardships, AUnitThatWasHiddenAtFirstWasThereAllAlong) {
  for (const bool is_under_a_hand : {true, false}) {
    SCOPED_TRACE(is_under_a_hand);
    Restart();
    const Seconds start = table.Now();
    if (is_under_a_hand) {
      table.hands = {{{{110_mm, 215_mm}}}};
    } else {
      table.props = Blob(ToTable(kFootStart, {0_mm, -32_mm}), 30_mm, 4_mm, {255, 255, 255});
    }
    Open();
    Linger(8_s);
    if (is_under_a_hand) table.Withdraw();
    table.props.clear();
    table.Wait(1.5_s);
    ASSERT_THAT(Said(), ElementsAre("Foot rested"));
    EXPECT_EQ(events[0].there_since, start);
  }
}

TEST_F(TrackedHardships, AReserveThatAHandBringsOnIsNew) {
  Open();
  Linger(5_s);
  table.Reach({{300_mm, 90_mm}});
  table.bases[kReserve] = {{{300_mm, 90_mm}}};
  table.Withdraw();
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Reserve rested"));
  EXPECT_FALSE(events[0].there_since);
}

TEST_F(TrackedHardships, AReserveWhosePlaceWasSeenBareIsNewEvenIfNoHandIsSeen) {
  Open();
  Linger(9_s);
  table.bases[kReserve] = {{{300_mm, 90_mm}}};
  table.Wait(2_s);
  ASSERT_THAT(Said(), ElementsAre("Reserve rested"));
  EXPECT_FALSE(events[0].there_since);
}

TEST_F(TrackedHardships, AToppledBaseIsAskedAboutOnceAndIsNoCasualty) {
  for (const Millimetres fallen_by : {0_mm, 50_mm}) {
    SCOPED_TRACE(fallen_by.value);
    Restart();
    Open();
    table.Reach(kFootStart);
    table.bases.erase(kFoot);
    table.props =
        Slab({kFootStart.at + TableVector{0_mm, fallen_by}}, 50_mm, 36_mm, 20_mm, kUnderside);
    table.Withdraw();
    Linger(30_s);
    ASSERT_THAT(Said(), ElementsAre("Foot toppled"));
    table.props.clear();
    table.Move(kFoot, kFootStart);
    table.Wait(1_s);
    EXPECT_THAT(Said(), Contains("Foot readable"));
    EXPECT_THAT(Said(), testing::Not(Contains("Foot lost 0")));
  }
}

TEST_F(TrackedHardships, ABaseThatIsLongHiddenIsAskedAboutEachTime) {
  Open();
  for (int time = 0; time < 2; ++time) {
    table.props = BookOver(kFootStart);
    Linger(50_s);
    EXPECT_THAT(Said(), IsEmpty());
    Linger(30_s);
    table.props.clear();
    table.Wait(1_s);
    EXPECT_THAT(Said(), ElementsAre("Foot hidden", "Foot readable"));
    events.clear();
  }
}

TEST_F(TrackedHardships, ItSaysAtOnceWhyItCannotFollow) {
  Open();
  for (const Anchor& anchor : AnchorsOf(table.model.table)) {
    if (anchor.marker.value > 0) table.props += Blob(anchor.pose.at, 90_mm, 5_mm, {40, 40, 160});
  }
  table.Wait(1.3_s);
  EXPECT_THAT(tracker.WhyNotTracking(), HasSubstr("Only one of the anchors"));
  table.props.clear();
  for (const auto& [base, held] : table.bases)
    table.props += Blob(ToTable(held.pose, {0_mm, -32_mm}), 24_mm, 4_mm, {200, 200, 200});
  table.Wait(3_s);
  EXPECT_THAT(tracker.WhyNotTracking(), HasSubstr("Most of the markers cannot be read"));
  table.props.clear();
  table.Wait(0.5_s);
  EXPECT_THAT(tracker.WhyNotTracking(), IsEmpty());
  EXPECT_THAT(Said(), IsEmpty());
}

TEST_F(TrackedHardships, TheDebugPictureTintsAHandAndLeavesTheClothAlone) {
  EXPECT_TRUE(tracker.DebugPicture().empty());
  Open();
  const cv::Mat3b before = tracker.DebugPicture();
  table.Reach(kAdvanced);
  const cv::Mat3b picture = tracker.DebugPicture();
  ASSERT_EQ(picture.size(), cv::Size(1024, 704));
  const auto pixel_at = [&](TablePoint point, Millimetres height) {
    const calibration::PixelPoint pixel = Project(table.camera, point, height).value();
    return cv::Point(cv::Point2d(pixel.u, pixel.v));
  };
  const cv::Vec3b& sleeve = picture(pixel_at({390_mm, 170_mm}, 50_mm));
  EXPECT_GT(sleeve[2], sleeve[0] + 30);  // It is blue in the frame.
  const cv::Point cloth = pixel_at({560_mm, 450_mm}, 0_mm);
  EXPECT_EQ(picture(cloth), before(cloth));
}

}  // namespace
}  // namespace umpire::test
