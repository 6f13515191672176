// How players really handle their pieces. Two of them moving at once is in moves_test.cpp.
#include "tests/vision/tracking/tracked_table.h"

namespace umpire::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using TrackedManners = TrackedTable;

constexpr Pose kForward{{220_mm, 380_mm}, 15_deg};

TEST_F(TrackedManners, APieceHeldOverTheEdgeForHalfAMinuteHasOnlyMoved) {
  Open();
  table.Reach(kFootStart);
  table.bases.erase(kFoot);
  table.Glide({{{220_mm, 70_mm}}, 60_mm}, 0.4_s);
  Linger(32_s);
  EXPECT_EQ(Whereabouts(kFoot), Presence::kInHand);
  table.bases[kFoot] = table.hands[0];
  table.Glide({kForward}, 0.5_s, &table.bases[kFoot]);
  table.Withdraw();
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Foot rested"));
  ExpectAt(0, 0, kForward);
}

// The interpreter withdraws the loss.
TEST_F(TrackedManners, APieceHeldOutOfSightForHalfAMinuteIsReportedBack) {
  Open();
  table.TakeOff(kFoot);
  Linger(30_s);
  table.Move(kFoot, kForward);
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Foot lost 0", "Foot rested"));
  ExpectAt(1, 0, kForward);
  EXPECT_FALSE(events[1].there_since);
}

TEST_F(TrackedManners, AFingerRestingOnAPieceAndRockingItIsNoMove) {
  Open();
  table.Reach(kFootStart);
  for (const Millimetres rock : {1.5_mm, -1_mm, 2.5_mm, 0_mm}) {
    table.bases[kFoot].pose.at.y = kFootStart.at.y + rock;
    Linger(4_s);
  }
  table.Withdraw();
  table.Wait(2_s);
  EXPECT_THAT(Said(), IsEmpty());
}

TEST_F(TrackedManners, ARegimentMovedABaseAtATimeEndsWithBothInPlace) {
  Open();
  const Pose left{{400_mm, 380_mm}};
  const Pose right{{452_mm, 380_mm}};
  table.Move(kRightHorse, right);
  table.Wait(2_s);
  table.Move(kLeftHorse, left);
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Horse rested", "Horse rested"));
  ExpectAt(0, 0, kLeftHorseStart);
  ExpectAt(1, 0, left);
  ExpectAt(1, 1, right);
}

TEST_F(TrackedManners, ABaseWhoseTabIsCoveredIsSeenToStayWhenItsNeighbourGoes) {
  Open();
  const Base& base = table.model.units[kLeftHorse.unit].bases[kLeftHorse.base];
  const Pose tab{ToTable(kLeftHorseStart, base.markers.front().at)};
  table.props = Slab(tab, 16_mm, 16_mm, 16_mm, {235, 235, 235});
  table.Move(kRightHorse, {{452_mm, 380_mm}});
  table.Wait(2_s);
  ASSERT_THAT(Said(), ElementsAre("Horse rested"));
  ASSERT_EQ(Rested(0).bases.size(), 2U);
  ExpectAt(0, 0, kLeftHorseStart);
}

TEST_F(TrackedManners, AHandThatStaysCloseMayNotHaveFinished) {
  Open();
  table.Reach(kFootStart);
  table.Glide({kForward}, 0.4_s, &table.bases[kFoot]);
  table.Glide({{kForward.at + TableVector{90_mm, -70_mm}}, 30_mm}, 0.2_s);
  table.Wait(0.9_s);
  EXPECT_THAT(Said(), IsEmpty());
  table.Wait(1.2_s);
  EXPECT_THAT(Said(), ElementsAre("Foot rested"));
}

TEST_F(TrackedManners, ABatonWithAFingerLeftOnItHasBeenPassed) {
  Open();
  table.Reach({{620_mm, 60_mm}});
  table.tokens[kStagedBaton] = {{{620_mm, 60_mm}}};
  table.Wait(1.5_s);
  EXPECT_THAT(Said(), IsEmpty());
  table.Wait(3_s);
  EXPECT_THAT(Said(), ElementsAre("token 8 rested"));
}

TEST_F(TrackedManners, AModelOf100MillimetresIsMovedAndTakenOffLikeAnyOther) {
  const auto giant_at = [](Pose pose) { return Figure(pose.at, 34_mm, 3_mm, 100_mm); };
  const Pose corner{{130_mm, 420_mm}};
  table.props = giant_at(kGunsStart);
  Open();
  table.Reach(kGunsStart);
  table.hands = {table.bases[kGuns] = {corner}};
  table.props = giant_at(corner);
  table.Wait(0.3_s);
  table.Withdraw();
  table.Wait(1.5_s);
  ASSERT_THAT(Said(), ElementsAre("Guns rested"));
  ExpectAt(0, 0, corner);
  table.Reach(corner);
  table.props.clear();
  table.bases.erase(kGuns);
  table.Withdraw();
  Linger(7_s);
  EXPECT_THAT(Said(), ElementsAre("Guns rested", "Guns lost 0"));
}

TEST_F(TrackedManners, APiecePutDownNudgedAndPutDownAgainRestsOnceWhereItEnds) {
  Open();
  table.Reach(kFootStart);
  const Pose last{kForward.at + TableVector{4_mm, -9_mm}, 10_deg};
  for (const Held& step : {Held{kForward},
                           {{kForward.at + TableVector{0_mm, -5_mm}, 15_deg}},
                           {last, 30_mm},
                           {last}}) {
    table.Glide(step, 0.3_s, &table.bases[kFoot]);
    table.Wait(1_s);
  }
  table.Withdraw();
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Foot rested"));
  ExpectAt(0, 0, last);
}

}  // namespace
}  // namespace umpire::test
