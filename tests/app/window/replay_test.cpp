#include "tests/app/window/window_test.h"

namespace umpire::test {
namespace {

using testing::HasSubstr;
using Replay = WindowTest;

TEST_F(Replay, AFilmedGameIsScrubbedSteppedMeasuredAndBookmarked) {
  const Finished analysed =
      RunUmpire({"analyse", SourcePath("samples/elm-ford/game.yaml").string(),
                 SourcePath("samples/elm-ford/game.mp4").string(), "-o", MatchFile().string()});
  ASSERT_EQ(analysed.status, 0) << analysed.err;
  const StepNumber steps = Kept().LastStep();
  desk_.Start({"replay", MatchFile().string()});
  desk_.WaitFor("Phase: Setting up");

  desk_.ClickAlong("Timeline", 0.88);
  desk_.WaitFor("Penalties: Blue owes 4");
  desk_.ClickAlong("Timeline", 0.35);
  desk_.WaitFor("Baton: Red");
  desk_.WaitFor("too close");
  EXPECT_TRUE(desk_.Shows("Penalties: None"));
  desk_.Screenshot("replay");

  // The film's truth has these two 205 mm apart just then.
  desk_.Press("r");
  desk_.Drag({700_mm, 435_mm}, {700_mm, 745_mm});  // From the name below the first.
  desk_.WaitFor("1st Foot to Guard");
  desk_.Screenshot("ruler");
  desk_.Press("Return");
  desk_.WaitFor("The evidence is saved");
  const record::Evidence evidence = Kept().KeptEvidence().at(0);
  EXPECT_NEAR(std::stod(evidence.caption.substr(evidence.caption.find(':') + 1)), 205, 2);
  EXPECT_THAT(evidence.caption, HasSubstr("±"));
  EXPECT_NEAR(evidence.time.value, 36, 4);
  desk_.Press("Escape");
  desk_.Press("Escape");

  desk_.Press("Left");
  desk_.WaitUntilGone("too close");
  desk_.Press("Left");
  desk_.WaitFor("Baton: Blue");
  desk_.Press("Right");
  desk_.WaitFor("Baton: Red");
  desk_.Click("Bookmarks");
  desk_.Fill("Note", "Red's first Turn");
  desk_.Press("Return");
  desk_.WaitUntilGone("There are no bookmarks");
  EXPECT_EQ(Kept().Bookmarks().at(0).note, "Red's first Turn");
  EXPECT_NEAR(Kept().Bookmarks().at(0).time.value, 26.9, 1.5);

  for (int i = 0; i < 5; ++i) desk_.Press("Up");
  desk_.WaitFor("32×");
  desk_.Press("space");
  desk_.WaitFor("Phase: Arguments");
  desk_.Press("Home");
  desk_.WaitFor("Phase: Setting up");
  EXPECT_EQ(Kept().LastStep(), steps) << "Looking back must change nothing.";
}

TEST_F(Replay, ARulingIsOverruledAfterTheGameHasEnded) {
  Open("replay", kFordGame, std::string(kFordOpening) + R"(
- move: {unit: Foot, to: [500, 400]}
- end
)");
  desk_.Press("End");
  desk_.Click("Step 7");
  desk_.WaitFor("Verdict: Illegal");
  desk_.Click("Overrule");
  desk_.Fill("Reason", "Both agreed");
  EXPECT_EQ(StepByKey("Return").verdict, Verdict::kLegal);
  desk_.WaitFor("Verdict: Legal");
  desk_.WaitFor("Both agreed");
  const History history = Kept().LoadHistory();
  EXPECT_EQ(history.RulingAt(7).verdict, Verdict::kLegal);
  EXPECT_EQ(history.State().phase, Phase::kEnded);
}

TEST_F(Replay, ThePastIsCorrectedAndWhatFollowsIsJudgedAgain) {
  Open("replay", kFordGame, std::string(kFordOpening) + R"(
- move: {unit: Foot, to: [500, 400]}
- move: {unit: Guard, to: [560, 700]}
)");
  constexpr StepNumber kFootMoves = 7, kGuardMoves = 8;
  const auto verdict_of = [&](StepNumber step) {
    return Kept().LoadHistory().RulingAt(step).verdict;
  };
  ASSERT_EQ(verdict_of(kFootMoves), Verdict::kIllegal);
  ASSERT_EQ(verdict_of(kGuardMoves), Verdict::kIllegal);

  desk_.Press("End");
  desk_.Click("Insert before");
  desk_.Click("Pass the baton");
  desk_.WaitFor("To go in before step 8");
  StepByKey("Return");
  EXPECT_EQ(verdict_of(kGuardMoves), Verdict::kLegal);

  desk_.Click("Step 7");
  desk_.WaitFor("too far");
  desk_.Click("Change");
  desk_.Fill("From the south", "34 cm");
  desk_.Screenshot("change");
  StepByKey("Return");
  EXPECT_EQ(verdict_of(kFootMoves), Verdict::kLegal);
  EXPECT_EQ(Kept().LoadHistory().OriginalRulingAt(kFootMoves).verdict, Verdict::kIllegal);

  desk_.Press("End");
  desk_.WaitFor("Step 8");
  StepByClick("Strike out");
  EXPECT_FALSE(Kept().LoadHistory().Stands(kGuardMoves));
}

}  // namespace
}  // namespace umpire::test
