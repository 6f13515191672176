#include "tests/vision/tracking/tracked_table.h"

namespace umpire::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using TrackedMoves = TrackedTable;

constexpr Pose kAhead{{220_mm, 380_mm}, 15_deg};

TEST_F(TrackedMoves, TheFirstViewReportsEveryPieceAndThenItself) {
  table.tokens[kStagedBaton] = {{{600_mm, 60_mm}}};
  table.Wait(1.5_s);
  ASSERT_THAT(Said(), ElementsAre("Foot rested", "Guns rested", "Horse rested", "token 8 rested",
                                  "first view"));
  ExpectAt(1, 0, kGunsStart);
  ExpectAt(2, 1, kRightHorseStart);
  EXPECT_EQ(Whereabouts(kFoot), Presence::kInView);
  EXPECT_EQ(Whereabouts(kReserve), Presence::kOffTable);
  EXPECT_TRUE(tracker.IsIdle());
}

TEST_F(TrackedMoves, ACarriedPieceIsReportedOnceSoonAfterTheHandLeaves) {
  Open();
  const Seconds laid = table.Move(kFoot, kAhead);
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Foot rested"));
  ExpectAt(0, 0, kAhead);
  EXPECT_NEAR(events[0].time.value, laid.value, 0.5);
  EXPECT_FALSE(Rested(0).via);
  table.Wait(7_s);
  EXPECT_EQ(events.size(), 1);
}

TEST_F(TrackedMoves, APieceHeldStillHasNotComeToRest) {
  Open();
  table.Reach(kFootStart);
  for (const Millimetres lift : {55_mm, 8_mm, 0_mm}) {
    table.Glide({{{240_mm + lift, 330_mm}}, lift}, 0.3_s, &table.bases[kFoot]);
    table.Wait(7_s);
    EXPECT_EQ(Whereabouts(kFoot), Presence::kInHand) << lift.value;
  }
  EXPECT_THAT(Said(), IsEmpty());
  table.Glide({kAhead}, 0.3_s, &table.bases[kFoot]);
  table.Withdraw();
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Foot rested"));
  ExpectAt(0, 0, kAhead);
}

TEST_F(TrackedMoves, APieceThatIsAwayForAWhileHasMovedAndWasNoCasualty) {
  Open();
  table.TakeOff(kFoot);
  table.Wait(3_s);
  EXPECT_EQ(Whereabouts(kFoot), Presence::kInHand);
  table.Move(kFoot, kAhead);
  table.Wait(6_s);
  EXPECT_THAT(Said(), ElementsAre("Foot rested"));
}

TEST_F(TrackedMoves, APiecePutBackWhereItWasSaysNothing) {
  Open();
  table.TakeOff(kFoot);
  table.Wait(2_s);
  table.Move(kFoot, kFootStart);
  table.Wait(6_s);
  EXPECT_THAT(Said(), IsEmpty());
}

TEST_F(TrackedMoves, TwoPeopleMayMoveAtOnce) {
  Open();
  const Pose far_side{{520_mm, 470_mm}, 180_deg};
  table.hands = {{kFootStart}, {kGunsStart}};
  table.Wait(0.3_s);
  table.hands = {table.bases[kFoot] = {kAhead}, table.bases[kGuns] = {far_side}};
  table.Wait(0.5_s);
  table.hands.pop_back();
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Guns rested"));
  table.hands.clear();
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Guns rested", "Foot rested"));
  ExpectAt(0, 0, far_side);
  ExpectAt(1, 0, kAhead);
}

TEST_F(TrackedMoves, AUnitOfSeveralBasesRestsOnce) {
  Open();
  const Pose left{{400_mm, 350_mm}};
  const Pose right{{452_mm, 350_mm}};
  table.Reach(kLeftHorseStart);
  table.Glide({left}, 0.4_s, &table.bases[kLeftHorse]);
  table.Glide({kRightHorseStart}, 0.4_s);
  table.Wait(1_s);
  table.Glide({right}, 0.4_s, &table.bases[kRightHorse]);
  table.Withdraw();
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Horse rested"));
  ExpectAt(0, 0, left);
  ExpectAt(0, 1, right);
}

TEST_F(TrackedMoves, ASlidPieceGivesTheCornersOfItsPath) {
  Open();
  const TablePoint corner{110_mm, 330_mm};
  table.Reach(kFootStart);
  table.Glide({{corner}}, 0.8_s, &table.bases[kFoot]);
  table.Glide({{kAhead.at}}, 0.8_s, &table.bases[kFoot]);
  table.Withdraw();
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Foot rested"));
  ASSERT_THAT(Rested(0).via, testing::Optional(testing::SizeIs(1)));
  EXPECT_LT(Distance(Rested(0).via->front(), corner).value, 10);
}

TEST_F(TrackedMoves, CreepingAddsUp) {
  Open();
  Pose& pose = table.bases[kFoot].pose;
  pose.at.y += 0.3_mm;
  table.Wait(1_s);
  EXPECT_THAT(Said(), IsEmpty());
  for (int nudge = 0; nudge < 9; ++nudge) {
    pose.at.y += 0.3_mm;
    table.Wait(1_s);
  }
  ASSERT_THAT(Said(), testing::AllOf(testing::Not(IsEmpty()), testing::Each("Foot rested")));
  EXPECT_GT((Rested(events.size() - 1).bases[0].pose.at.y - kFootStart.at.y).value, 2);
}

TEST_F(TrackedMoves, ATurnOnTheSpotIsReported) {
  Open();
  table.Move(kFoot, {kFootStart.at, 90_deg});
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Foot rested"));
  ExpectAt(0, 0, {kFootStart.at, 90_deg});
}

TEST_F(TrackedMoves, APieceOnAHillIsNotTakenForOneInTheAir) {
  Open();
  const Pose on_top{{700_mm, 450_mm}};
  table.Move(kGuns, on_top);
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Guns rested"));
  ExpectAt(0, 0, on_top);
  EXPECT_THAT(tracker.TakeWarnings(), IsEmpty());
}

TEST_F(TrackedMoves, APieceOnSomethingUnknownIsMeasuredThereAndMayThenMoveALittle) {
  Open();
  table.bases[kGuns] = {{{560_mm, 330_mm}}, 60_mm};
  table.Wait(10_s);
  ASSERT_THAT(Said(), ElementsAre("Guns rested"));
  const SeenBase seen = Rested(0).bases[0];
  EXPECT_LT(Distance(seen.pose.at, table.bases[kGuns].pose.at), seen.plus_minus);
  EXPECT_NEAR(tracker.Ground().At(seen.pose.at).Height().value, 60, 10);
  table.bases[kGuns].pose.at.x += 6_mm;
  table.Wait(4_s);
  ASSERT_THAT(Said(), ElementsAre("Guns rested", "Guns rested"));
  EXPECT_LT(Distance(Rested(1).bases[0].pose.at, table.bases[kGuns].pose.at), 2_mm);
  EXPECT_THAT(tracker.TakeWarnings(), testing::IsEmpty());
}

TEST_F(TrackedMoves, AWideBoundFromTheAirDoesNotSwallowTheLanding) {
  Open();
  table.bases[kGuns] = {{{760_mm, 430_mm}}, 90_mm};
  table.Wait(10_s);
  ASSERT_THAT(Said(), ElementsAre("Guns rested"));
  const Pose landed{Rested(0).bases[0].pose.at + TableVector{-12_mm, 0_mm}};
  table.bases[kGuns] = {landed};
  table.Wait(4_s);
  ASSERT_THAT(Said(), ElementsAre("Guns rested", "Guns rested"));
  ExpectAt(1, 0, landed);
}

TEST_F(TrackedMoves, TokensAndReservesComeAndGo) {
  Open();
  table.Move(kStagedShell, {560_mm, 330_mm});
  table.Wait(1_s);
  table.Move(kReserve, {{300_mm, 90_mm}});
  table.Wait(1_s);
  table.TakeOff(kStagedShell);
  table.Wait(6_s);
  EXPECT_THAT(Said(), ElementsAre("token 9 rested", "Reserve rested", "token 9 left"));
}

TEST_F(TrackedMoves, SomeoneLeaningOnTheEdgeDoesNotHoldUpTheBaton) {
  Open();
  table.props = Slab({{620_mm, -150_mm}}, 400_mm, 300_mm, 10_mm, {120, 40, 40});
  table.Wait(1_s);
  table.Move(kStagedBaton, {620_mm, 24_mm});
  table.Wait(1_s);
  EXPECT_THAT(Said(), ElementsAre("token 8 rested"));
}

TEST_F(TrackedMoves, AResumedMatchHearsOnlyOfWhatHasChanged) {
  const vision::BelievedTable believed{.bases = {{kFoot, kFootStart},
                                                 {kGuns, kAhead},
                                                 {kLeftHorse, kLeftHorseStart},
                                                 {kRightHorse, kRightHorseStart},
                                                 {kReserve, {{560_mm, 330_mm}}}}};
  tracker = vision::Tracker(table.model, std::nullopt, believed);
  table.Wait(7_s);
  EXPECT_THAT(Said(), ElementsAre("Guns rested", "first view", "Reserve lost 0"));
}

}  // namespace
}  // namespace umpire::test
