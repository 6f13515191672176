#include "tests/vision/tracking/tracked_table.h"

namespace umpire::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class TrackedKnocks : public TrackedTable {
 protected:
  void Knock(TableVector by, Degrees roll) {
    const TablePoint middle{450_mm, 300_mm};
    table.camera = calibration::AimCamera(table.camera.lens, table.camera.eye + by,
                                          table.camera.height, middle + by, roll);
  }

  // The proof that the table is still being followed, and truly.
  void ExpectAMoveIsSeenAlone() {
    const Pose to{{250_mm, 390_mm}};
    table.Move(kFoot, to);
    table.Wait(1_s);
    ASSERT_THAT(Said(), ElementsAre("Foot rested"));
    ExpectAt(0, 0, to);
  }
};

TEST_F(TrackedKnocks, AKnockOfAnySizeIsNoMove) {
  Open();
  for (const auto& [by, roll] : {std::pair{0.3_mm, 0_deg},
                                 {0.9_mm, 0_deg},
                                 {0_mm, 0.2_deg},
                                 {-3_mm, 0.2_deg},
                                 {14_mm, -1_deg}}) {
    Knock({by, by / 2}, roll);
    table.Wait(1.5_s);
    ASSERT_THAT(Said(), IsEmpty()) << by.value;
  }
  EXPECT_GT(tracker.CameraSince().value, table.Now().value - 1.6);
  ExpectAMoveIsSeenAlone();
  EXPECT_THAT(tracker.TakeWarnings(), IsEmpty());
}

TEST_F(TrackedKnocks, AKnockInTheMiddleOfARemovalChangesNothing) {
  Open();
  table.TakeOff(kGuns);
  table.Wait(1_s);
  Knock({10_mm, -6_mm}, 0.5_deg);
  table.Wait(6_s);
  EXPECT_THAT(Said(), ElementsAre("Guns lost 0"));
}

TEST_F(TrackedKnocks, APieceUnderAnArmDuringAKnockHasNotMoved) {
  Open();
  table.Reach({{610_mm, 175_mm}});
  Knock({10_mm, -6_mm}, 0.5_deg);
  table.Wait(7_s);
  table.Withdraw();
  table.Wait(1_s);
  ExpectAMoveIsSeenAlone();
}

TEST_F(TrackedKnocks, CoveredAnchorsDoNoHarm) {
  Open();
  for (const TablePoint at : {TablePoint{40_mm, 40_mm}, {450_mm, 560_mm}, {860_mm, 300_mm}}) {
    table.props += Blob(at, 90_mm, 20_mm, {40, 40, 160});
  }
  table.Wait(1_s);
  Knock({6_mm, 4_mm}, 0.3_deg);
  table.Wait(1.5_s);
  ExpectAMoveIsSeenAlone();
}

TEST_F(TrackedKnocks, AShiftedAnchorDoesNoHarmEvenAfterAKnock) {
  Open();
  const auto camera = tracker.PresentCamera();
  table.model.table.anchors = AnchorsOf(table.model.table);
  table.model.table.anchors[2].pose.at.x -= 5_mm;
  table.model.table.anchors[7].pose.at.y += 25_mm;
  table.Wait(3_s);
  EXPECT_EQ(tracker.PresentCamera(), camera);
  EXPECT_THAT(tracker.TakeWarnings(),
              testing::UnorderedElementsAre(HasSubstr("Anchor 2"), HasSubstr("Anchor 7")));
  Knock({6_mm, 4_mm}, 0.3_deg);
  table.Wait(1.5_s);
  ExpectAMoveIsSeenAlone();
}

TEST_F(TrackedKnocks, ChangingLightIsNoMove) {
  Open();
  for (const double light : {0.6, 0.25, 1.2}) {
    table.look.light = light;
    table.Wait(1_s);
  }
  ExpectAMoveIsSeenAlone();
}

TEST_F(TrackedKnocks, NothingIsTakenOffInTheDark) {
  Open();
  table.look.light = 0;
  table.Wait(7_s);
  EXPECT_THAT(tracker.WhyNotTracking(), HasSubstr("too dark"));
  table.look.light = 1;
  table.Wait(1.5_s);
  EXPECT_THAT(tracker.WhyNotTracking(), IsEmpty());
  ExpectAMoveIsSeenAlone();
}

TEST_F(TrackedKnocks, ACameraThatComesBackAtAnotherSizeCarriesOn) {
  Open();
  table.Skip(20_s);
  table.camera = CameraOver(table.model.table, 1280, 720, 1100_mm);
  table.Wait(1.5_s);
  ExpectAMoveIsSeenAlone();
}

TEST_F(TrackedKnocks, FootageBeforeTheAnchorsAppearIsSkipped) {
  table.props = Slab({{450_mm, 300_mm}}, 1000_mm, 700_mm, 60_mm, {90, 60, 120});
  table.Wait(2_s);
  EXPECT_EQ(tracker.PresentCamera(), nullptr);
  EXPECT_THAT(tracker.WhyNotTracking(), HasSubstr("anchor"));
  table.props.clear();
  Open();
  ExpectAMoveIsSeenAlone();
}

}  // namespace
}  // namespace umpire::test
