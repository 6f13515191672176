#include <gmock/gmock.h>

#include "tests/rules/interpreter/watched_table.h"

namespace umpire::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(ReadingMoves, IgnoresANudgeButCreepingAddsUp) {
  WatchedTable table;
  table.Begin();
  table.Put(kFoot, {300_mm, 201.5_mm});
  EXPECT_THAT(table.NewSteps(), IsEmpty());
  table.Put(kFoot, {300_mm, 203_mm});
  EXPECT_THAT(table.NewSteps(), ElementsAre("move"));
  EXPECT_NEAR(table.Last().length->value, 3, 1e-6);
}

TEST(ReadingMoves, TakesATurnOnTheSpotForAMove) {
  WatchedTable table;
  table.Begin();
  table.Put(kFoot, {300_mm, 200_mm}, 2_deg);
  EXPECT_THAT(table.NewSteps(), IsEmpty());
  table.Put(kFoot, {300_mm, 200_mm}, 20_deg);
  EXPECT_THAT(table.NewSteps(), ElementsAre("move"));
}

TEST(ReadingMoves, JudgesASlideAlongItsPath) {
  WatchedTable table;
  table.Begin();
  table.See(event::UnitRested{kFoot, {{0, {{400_mm, 350_mm}}, 0.5_mm}}, {{{300_mm, 350_mm}}}});
  EXPECT_THAT(table.NewSteps(), ElementsAre("move too-far"));
}

TEST(ReadingMoves, LetsTheRanksBeDressedOutOfTurn) {
  WatchedTable table;
  table.Begin();
  table.Put(kGuard, {306_mm, 1000_mm});
  table.Put(kGuard, {330_mm, 1000_mm});
  EXPECT_THAT(table.NewSteps(), ElementsAre("move", "move out-of-turn"));
}

TEST(ReadingMoves, MakesOneMoveOfBasesThatAreMovedOneByOne) {
  WatchedTable table;
  table.Begin();
  table.PutBases(kBrigade, {{0, {700_mm, 300_mm}}, {1, {760_mm, 200_mm}}});
  table.Wait(4_s);
  table.PutBases(kBrigade, {{0, {700_mm, 300_mm}}, {1, {760_mm, 300_mm}}});
  EXPECT_THAT(table.NewSteps(), ElementsAre("move"));
  const PlacedBase unmarked = table.State().units[kBrigade].poses.at(2);
  EXPECT_TRUE(unmarked.assumed);
  EXPECT_LT(Distance(unmarked.pose.at, {820_mm, 300_mm}), 0.01_mm);
}

TEST(ReadingMoves, RulesOnPartOfAUnitWhenTheRestStaysOrTheBatonPasses) {
  WatchedTable table;
  table.Begin();
  table.PutBases(kBrigade, {{0, {700_mm, 300_mm}}, {1, {760_mm, 200_mm}}});
  table.Wait(11_s);
  EXPECT_THAT(table.NewSteps(), ElementsAre("move"));
  table.PutBases(kBrigade, {{0, {700_mm, 320_mm}}, {1, {760_mm, 200_mm}}});
  table.PutToken(kBaton, kRedSeat);
  EXPECT_THAT(table.NewSteps(), ElementsAre("move", "pass"));
}

TEST(ReadingMoves, TakesACoveredBaseThatComesIntoViewAsNewsOfTheLastMove) {
  WatchedTable table;
  table.Begin();
  table.PutBases(kBrigade, {{0, {700_mm, 300_mm}}});
  table.PutToken(kBaton, kRedSeat);
  table.PutBases(kBrigade, {{0, {700_mm, 300_mm}}, {1, {790_mm, 300_mm}}});
  table.Wait(11_s);
  EXPECT_THAT(table.NewSteps(), ElementsAre("move", "pass", "change"));
  EXPECT_EQ(table.State().units[kBrigade].poses.at(1).pose.at.x, 790_mm);
}

TEST(ReadingMoves, OnlyPlacesWhileJudgingIsOff) {
  WatchedTable table;
  table.Begin();
  table.interpreter.SetJudging(false);
  table.Put(kGuard, {1200_mm, 500_mm});
  table.TakeOff(kMilitia);
  EXPECT_THAT(table.NewSteps(), ElementsAre("place", "remove"));
}

TEST(ReadingReserves, NeverPlacesOneAndDeploysItWhenItIsMovedOn) {
  WatchedTable table;
  table.Put(kReserve, {1400_mm, 60_mm});
  table.Begin();
  EXPECT_EQ(table.State().units[kReserve].status, UnitStatus::kReserve);
  table.Put(kReserve, {1401_mm, 60_mm});
  table.Put(kReserve, kCarPark);
  EXPECT_THAT(table.NewSteps(), IsEmpty());
  table.Put(kReserve, {1300_mm, 60_mm});
  table.Put(kReserve, {1100_mm, 60_mm});
  EXPECT_THAT(table.NewSteps(), ElementsAre("deploy deploy-too-wide", "deploy"));
}

TEST(ReadingLosses, PutsAUnitBackInReserveDuringSetUp) {
  WatchedTable table;
  table.LayOut();
  table.TakeOff(kFoot);
  EXPECT_EQ(table.State().units[kFoot].status, UnitStatus::kReserve);
}

TEST(ReadingLosses, TakesBackAnIllegalDeploymentWhenTheUnitIsTakenOffAgain) {
  WatchedTable table;
  table.Begin();
  table.Put(kReserve, {1300_mm, 60_mm});
  table.TakeOff(kReserve);
  EXPECT_THAT(table.NewSteps(), ElementsAre("deploy deploy-too-wide", "undo"));
  EXPECT_EQ(table.State().units[kReserve].status, UnitStatus::kReserve);
}

TEST(ReadingLosses, ChargesACasualtyToTheImpactAndRetiresTheNextUnitOff) {
  WatchedTable table;
  table.Begin();
  table.PutToken(kShell, {1700_mm, 620_mm});
  table.See(event::TokenTakenOff{kShell});
  table.TakeOff(kMilitia);
  EXPECT_EQ(table.Last().verdict, Verdict::kIllegal);
  EXPECT_EQ(table.State().owed[{0}], Points{4});
  table.TakeOff(kGuard);
  table.Put(kFoot, kCarPark);
  EXPECT_THAT(table.NewSteps(), ElementsAre("fire", "fire neutral-fire", "remove", "retire"));
  EXPECT_NE(FindRule(table.Last(), Rule::kRetireAssumed), nullptr);
  EXPECT_EQ(table.State().owed[{0}], Points{0});
}

TEST(ReadingLosses, WithdrawsOneThatComesBackUnlessItIsLaterAndOutOfReach) {
  WatchedTable table;
  table.Begin();
  table.TakeOff(kFoot);
  table.Put(kFoot, {300_mm, 350_mm});
  EXPECT_THAT(table.NewSteps(), ElementsAre("remove", "undo", "move"));
  table.TakeOff(kGuard);
  table.PutToken(kBaton, kRedSeat);
  table.Put(kGuard, {300_mm, 950_mm});
  EXPECT_THAT(table.NewSteps(), ElementsAre("remove", "pass", "strike", "move"));
  table.TakeOff(kFoot);
  table.PutToken(kBaton, kBlueSeat);
  table.Put(kFoot, {1400_mm, 60_mm});
  EXPECT_THAT(table.NewSteps(), ElementsAre("remove", "pass", "move removed-unit"));
}

TEST(ReadingLosses, LosesBasesSinglyAndTheUnmarkedOnesWithTheLast) {
  WatchedTable table;
  table.Begin();
  table.TakeOff(kBrigade, {1});
  table.Wait(11_s);
  EXPECT_THAT(table.State().units[kBrigade].lost_bases, ElementsAre(1));
  EXPECT_THAT(table.State().moved_this_turn, IsEmpty());
  table.TakeOff(kBrigade, {0});
  EXPECT_THAT(table.NewSteps(), ElementsAre("remove", "remove"));
  EXPECT_EQ(table.State().units[kBrigade].status, UnitStatus::kRemoved);
}

TEST(ReadingLosses, SaysNothingMoreOfAUnitThatAnArgumentRemoved) {
  WatchedTable table;
  table.Begin();
  table.Take({.command = action::Remove{.units = {kGuard}}});
  table.NewSteps();
  table.Put(kGuard, {301_mm, 1000_mm});
  table.TakeOff(kGuard);
  table.Wait(11_s);
  EXPECT_THAT(table.NewSteps(), IsEmpty());
}

}  // namespace
}  // namespace umpire::test
