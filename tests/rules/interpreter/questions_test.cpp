#include "rules/interpreter/questions.h"

#include <gmock/gmock.h>

#include "tests/rules/interpreter/watched_table.h"

namespace umpire::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

void AnswerTheOnlyQuestion(WatchedTable& table, Question::Kind kind, std::size_t answer) {
  const std::vector<Question> questions = OpenQuestions(table.GetHistory());
  ASSERT_EQ(questions.size(), 1U);
  EXPECT_EQ(questions[0].kind, kind);
  for (const Command& command : questions[0].answers.at(answer).commands) {
    table.Take({.command = command});
  }
  EXPECT_THAT(OpenQuestions(table.GetHistory()), IsEmpty());
}

TEST(Questions, AForgottenBatonDoesNotExcuseAMoveThatIsTooFarAnyway) {
  WatchedTable table;
  table.Begin();
  table.Put(kFoot, {300_mm, 300_mm});
  table.Put(kGuard, {300_mm, 900_mm});
  const StepNumber only_out_of_turn = table.Last().step;
  table.Put(kLancers, {1400_mm, 1000_mm});
  const std::vector<Question> questions = table.interpreter.OpenQuestions();
  ASSERT_EQ(questions.size(), 1U);
  EXPECT_THAT(questions.front().excused, ElementsAre(only_out_of_turn));
}

TEST(Questions, AForgottenBatonCostsOneHoweverManyUnitsMoved) {
  for (const bool baton_comes_late : {false, true}) {
    SCOPED_TRACE(baton_comes_late);
    WatchedTable table;
    table.Begin();
    table.Put(kFoot, {300_mm, 300_mm});
    table.PutBases(kBrigade, {{0, {700_mm, 300_mm}}, {1, {760_mm, 300_mm}}});
    table.Put(kGuard, {300_mm, 900_mm});
    table.Put(kLancers, {900_mm, 900_mm});
    EXPECT_THAT(table.NewSteps(),
                ElementsAre("move", "move", "move out-of-turn", "move out-of-turn"));
    if (baton_comes_late) table.PutToken(kBaton, kRedSeat);

    AnswerTheOnlyQuestion(table, Question::Kind::kForgottenBaton, 0);
    table.PutToken(kBaton, kRedSeat);
    EXPECT_EQ(table.State().baton, PlayerId{1});
    EXPECT_THAT(table.State().moved_this_turn, ElementsAre(kGuard, kLancers));
    for (const StepNumber step : table.GetHistory().PlayOrder()) {
      EXPECT_EQ(table.GetHistory().RulingAt(step).verdict, Verdict::kLegal) << step;
    }
  }
}

TEST(Questions, ACloseCallIsSettledByAnAnswerOrByMovingTheUnitAgain) {
  WatchedTable table;
  table.Begin();
  table.Put(kFoot, {300_mm, 402.2_mm});
  EXPECT_EQ(OpenQuestions(table.GetHistory()).size(), 1U);
  table.Put(kFoot, {300_mm, 390_mm});
  EXPECT_THAT(OpenQuestions(table.GetHistory()), IsEmpty());

  table.Put(kFoot, {300_mm, 402.2_mm});
  const StepNumber step = table.Last().step;
  AnswerTheOnlyQuestion(table, Question::Kind::kCloseCall, 1);
  EXPECT_EQ(table.GetHistory().RulingAt(step).verdict, Verdict::kIllegal);
}

TEST(Questions, ANeutralTakenOffWithNoTokenNearAsksWhoFired) {
  WatchedTable table;
  table.Begin();
  table.PutToken(kShell, {900_mm, 600_mm});
  table.TakeOff(kMilitia);
  EXPECT_EQ(table.Last().verdict, Verdict::kClose);
  AnswerTheOnlyQuestion(table, Question::Kind::kWhoFired, 1);
  EXPECT_THAT(table.State().owed, ElementsAre(Points{0}, Points{4}));
}

TEST(Questions, AUnitThatComesBackFarAwayInALaterTurnMayHaveOnlyBeenLifted) {
  WatchedTable table;
  table.Begin();
  table.Put(kFoot, {300_mm, 300_mm});
  table.TakeOff(kGuard);
  table.PutToken(kBaton, kRedSeat);
  table.Put(kGuard, {600_mm, 1100_mm});
  const StepNumber step = table.Last().step;
  AnswerTheOnlyQuestion(table, Question::Kind::kCameBack, 0);
  EXPECT_EQ(FindRule(table.GetHistory().RulingAt(step), Rule::kRemovedUnit), nullptr);
  EXPECT_NE(FindRule(table.GetHistory().RulingAt(step), Rule::kTooFar), nullptr);
}

}  // namespace
}  // namespace umpire::test
