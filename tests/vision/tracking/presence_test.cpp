#include "tests/vision/tracking/tracked_table.h"

namespace umpire::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using TrackedPresence = TrackedTable;

Flats OverTheTab(Pose base, const Paint& paint) {
  return Blob(ToTable(base, {0_mm, -32_mm}), 34_mm, 12_mm, paint);
}

TEST_F(TrackedPresence, APieceIsTakenOffAfterFiveSecondsAndTimedAtItsLift) {
  Open();
  const Seconds lifted = table.TakeOff(kFoot);
  table.Wait(4_s);
  EXPECT_THAT(Said(), IsEmpty());
  EXPECT_EQ(Whereabouts(kFoot), Presence::kInHand);
  table.Wait(2_s);
  ASSERT_THAT(Said(), ElementsAre("Foot lost 0"));
  EXPECT_NEAR(events[0].time.value, lifted.value, 0.5);
  EXPECT_EQ(Whereabouts(kFoot), Presence::kOffTable);
}

TEST_F(TrackedPresence, BasesAreLostSingly) {
  Open();
  table.TakeOff(kRightHorse);
  table.Wait(6_s);
  EXPECT_THAT(Said(), ElementsAre("Horse lost 1"));
}

TEST_F(TrackedPresence, APieceIsGoneWhenAnotherTakesItsPlace) {
  Open();
  table.TakeOff(kFoot);
  table.Move(kGuns, {kFootStart.at, 180_deg});
  table.Wait(6_s);
  EXPECT_THAT(Said(), ElementsAre("Guns rested", "Foot lost 0"));
}

TEST_F(TrackedPresence, AnArmMayRestOverAPieceForMinutes) {
  Open();
  table.Reach({{110_mm, 215_mm}});
  for (int spell = 0; spell < 40; ++spell) {
    table.Wait(0.3_s);
    table.Skip(3_s);
    ASSERT_EQ(Whereabouts(kFoot), Presence::kCovered) << table.Now().value;
  }
  table.Withdraw();
  table.Wait(1_s);
  EXPECT_EQ(Whereabouts(kFoot), Presence::kInView);
  EXPECT_THAT(Said(), IsEmpty());
  // Nor does the place where it lay stay in doubt.
  table.Move(kFoot, {{230_mm, 120_mm}});
  table.Wait(1_s);
  EXPECT_THAT(Said(), ElementsAre("Foot rested"));
}

TEST_F(TrackedPresence, WhatHidesAMarkerDoesNotTakeThePieceOff) {
  Open();
  const Paint cloth{70, 125, 85};
  const std::vector<std::pair<const char*, Flats>> covers{
      {"a die on the tab", OverTheTab(kFootStart, {235, 235, 235})},
      {"a bush of the cloth's colour", OverTheTab(kFootStart, cloth)},
      {"smoke over the whole base", Blob({200_mm, 188_mm}, 90_mm, 20_mm, {225, 225, 225})},
      {"a sheet of paper", Slab(kFootStart, 210_mm, 240_mm, 35_mm, {230, 230, 230})}};
  for (const auto& [name, cover] : covers) {
    table.props = cover;
    table.Wait(1_s);
    table.Skip(20_s);
    table.Wait(1_s);
    EXPECT_EQ(Whereabouts(kFoot), Presence::kCovered) << name;
    table.props.clear();
    table.Wait(1_s);
  }
  EXPECT_THAT(Said(), IsEmpty());
}

TEST_F(TrackedPresence, APieceInAFistOverTheTableIsStillInTheHand) {
  Open();
  table.Reach(kFootStart);
  table.bases.erase(kFoot);
  table.Glide({{{230_mm, 400_mm}}, 40_mm}, 0.4_s);
  table.Wait(9_s);
  EXPECT_EQ(Whereabouts(kFoot), Presence::kInHand);
  table.bases[kFoot] = {{{230_mm, 400_mm}}};
  table.Withdraw();
  table.Wait(1_s);
  EXPECT_THAT(Said(), ElementsAre("Foot rested"));
}

TEST_F(TrackedPresence, APiecePutWhereItsTabIsHiddenIsNoCasualty) {
  const Pose under_tree{{220_mm, 400_mm}};
  table.props = OverTheTab(under_tree, {30, 70, 30});
  Open();
  const Seconds laid = table.Move(kFoot, under_tree);
  table.Wait(8_s);
  EXPECT_THAT(Said(), ElementsAre("Foot put down unread"));
  EXPECT_EQ(Whereabouts(kFoot), Presence::kCovered);
  table.props.clear();
  table.Wait(1.5_s);
  ASSERT_THAT(Said(), ElementsAre("Foot put down unread", "Foot rested", "Foot readable"));
  ExpectAt(1, 0, under_tree);
  EXPECT_NEAR(events[1].there_since.value().value, laid.value, 1);
}

TEST_F(TrackedPresence, ABaseWhoseTabIsHiddenGoesWithItsUnit) {
  const Pose left{{400_mm, 380_mm}};
  const Pose right{{452_mm, 380_mm}};
  table.props = OverTheTab(right, {30, 70, 30});
  Open();
  table.Reach(kRightHorseStart);
  table.bases[kLeftHorse] = {left};
  table.hands = {table.bases[kRightHorse] = {right}};
  table.Withdraw();
  table.Wait(8_s);
  ASSERT_THAT(Said(), ElementsAre("Horse rested"));
  EXPECT_EQ(Rested(0).bases.size(), 1);
  EXPECT_EQ(Whereabouts(kRightHorse), Presence::kCovered);
}

TEST_F(TrackedPresence, DiceThrownMeanwhileDoNotSaveACasualty) {
  Open();
  table.TakeOff(kFoot);
  for (const Millimetres x : {300_mm, 345_mm, 390_mm})
    table.props += Slab({{x, 420_mm}}, 16_mm, 16_mm, 16_mm, {235, 235, 235});
  table.Wait(6_s);
  EXPECT_THAT(Said(), ElementsAre("Foot lost 0"));
}

TEST_F(TrackedPresence, APieceLiftedJustBeforeTheEndIsOnlyWarnedOf) {
  Open();
  table.TakeOff(kFoot);
  table.Wait(2_s);
  EXPECT_THAT(tracker.Flush(), IsEmpty());
  EXPECT_THAT(tracker.TakeWarnings(), ElementsAre(HasSubstr("Foot had just been lifted")));
}

TEST_F(TrackedPresence, AnArmInTheFirstViewLeavesNoTrace) {
  table.hands = {{{{110_mm, 215_mm}}}};
  Open();
  table.Withdraw();
  table.Wait(1.5_s);
  table.Move(kFoot, {{230_mm, 120_mm}});
  table.Wait(1_s);
  ASSERT_THAT(Said(), ElementsAre("Foot rested", "Foot rested"));
  ExpectAt(0, 0, kFootStart);
}

}  // namespace
}  // namespace umpire::test
