#include <gmock/gmock.h>

#include "tests/rules/interpreter/watched_table.h"

namespace umpire::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

void SeeLate(WatchedTable& table, UnitId unit, TablePoint at, Seconds there_since) {
  table.See(event::UnitRested{unit, {{0, {at}, 0.6_mm}}}, there_since);
}

std::vector<std::string> StandingPlay(const WatchedTable& table) {
  std::vector<std::string> play;
  for (const StepNumber step : table.GetHistory().PlayOrder()) {
    const Ruling& ruling = table.GetHistory().RulingAt(step);
    if (ruling.action != "place" || !play.empty())
      play.push_back(ruling.action + (ruling.verdict == Verdict::kIllegal ? " illegal" : ""));
  }
  return play;
}

TEST(LateSightings, AUnitThatWasThereAllAlongIsPlacedBeforeTheStartUnlessItIsAReserve) {
  WatchedTable table;
  table.Put(kFoot, {300_mm, 200_mm});
  table.PutToken(kSouthCard, {900_mm, 24_mm});
  table.See(event::FirstViewRead{});
  table.PutToken(kBaton, kBlueSeat);
  table.Put(kFoot, {300_mm, 300_mm});
  table.NewSteps();
  SeeLate(table, kGuard, {900_mm, 800_mm}, 0_s);
  SeeLate(table, kReserve, {1400_mm, 60_mm}, 0_s);
  EXPECT_THAT(table.NewSteps(), ElementsAre("insert"));
  EXPECT_EQ(table.Last().action, "place");
  EXPECT_THAT(StandingPlay(table), ElementsAre("start", "move"));
  EXPECT_EQ(table.State().units[kGuard].poses.size(), 1U);
  EXPECT_EQ(table.State().units[kReserve].status, UnitStatus::kReserve);
}

TEST(LateSightings, AMoveThatIsReadAfterTheBatonHasPassedGoesBeforeThePass) {
  WatchedTable table;
  table.Begin();
  const Seconds put_down = table.Now() + 0.5_s;
  table.PutToken(kBaton, kRedSeat);
  table.Put(kGuard, {300_mm, 900_mm});
  SeeLate(table, kFoot, {300_mm, 350_mm}, put_down);
  EXPECT_THAT(StandingPlay(table), ElementsAre("start", "move", "pass", "move"));
}

TEST(LateSightings, ABatonThatIsReadLateClearsTheMovesMadeMeanwhile) {
  WatchedTable table;
  table.Begin();
  table.Put(kFoot, {300_mm, 300_mm});
  const Seconds passed = table.Now() + 0.5_s;
  table.Put(kGuard, {300_mm, 900_mm});
  table.See(event::TokenRested{kBaton, kRedSeat, 0.6_mm}, passed);
  EXPECT_THAT(StandingPlay(table), ElementsAre("start", "move", "pass", "move"));
}

TEST(LateSightings, AnImpactTokenThatWasThereAllAlongIsNoFire) {
  WatchedTable table;
  table.Begin();
  table.See(event::TokenRested{kShell, {900_mm, 600_mm}, 0.6_mm}, 0_s);
  EXPECT_THAT(table.NewSteps(), IsEmpty());
}

TEST(LateSightings, ACasualtyThatNeverWasIsWithdrawnTurnsLaterWithThePenaltyPaidForIt) {
  WatchedTable table;
  table.Begin();
  table.Put(kBrigade, {700_mm, 250_mm});
  table.PutToken(kShell, {1700_mm, 620_mm});
  table.TakeOff(kMilitia);
  table.TakeOff(kFoot);
  table.PutToken(kBaton, kRedSeat);
  ASSERT_THAT(StandingPlay(table),
              ElementsAre("start", "move", "fire", "fire illegal", "retire", "pass"));
  table.Put(kMilitia, {1650_mm, 600_mm});
  EXPECT_THAT(StandingPlay(table), ElementsAre("start", "move", "fire", "remove", "pass"));
  EXPECT_EQ(table.State().units[kMilitia].poses.size(), 1U);
  EXPECT_EQ(table.State().owed[{0}], Points{0});
}

TEST(LateSightings, AUnitHeldUntilAfterTheBatonPassedHasMovedInItsOwnTurn) {
  WatchedTable table;
  table.Begin();
  table.Put(kBrigade, {700_mm, 250_mm});
  table.TakeOff(kFoot);
  table.PutToken(kBaton, kRedSeat);
  table.Put(kFoot, {300_mm, 350_mm});
  EXPECT_THAT(StandingPlay(table), ElementsAre("start", "move", "move", "pass"));
}

TEST(UnreadableBases, CostOneQuestionForTheUnitWhichLapsesWhenTheyAreRead) {
  WatchedTable table;
  table.Begin();
  table.interpreter.SetQuestionsShown(true);
  table.See(event::BaseUnreadable{{kBrigade, 0}, event::Unreadable::kToppled});
  table.See(event::BaseUnreadable{{kBrigade, 1}, event::Unreadable::kToppled});
  const std::vector<Question> questions = table.interpreter.OpenQuestions();
  ASSERT_EQ(questions.size(), 1U);
  EXPECT_THAT(questions[0].text, HasSubstr("Base 1 of Brigade may have fallen over"));
  EXPECT_THAT(table.mentions, IsEmpty());
  table.Take({.command = questions[0].answers.at(1).commands.at(0)});
  EXPECT_THAT(table.State().units[kBrigade].lost_bases, ElementsAre(0));
  table.See(event::BaseReadable{{kBrigade, 1}});
  EXPECT_THAT(table.interpreter.OpenQuestions(), IsEmpty());
}

TEST(UnreadableBases, AreMentionedEachTimeWhenThereIsNobodyToAsk) {
  WatchedTable table;
  table.Begin();
  for (int time = 0; time < 2; ++time) {
    table.See(event::BaseUnreadable{{kFoot, 0}, event::Unreadable::kPutDown});
    table.See(event::BaseReadable{{kFoot, 0}});
  }
  EXPECT_THAT(table.mentions, ElementsAre(HasSubstr("Foot seems to have been put down"),
                                          HasSubstr("Foot seems to have been put down")));
  EXPECT_THAT(table.NewSteps(), IsEmpty());
}

}  // namespace
}  // namespace umpire::test
