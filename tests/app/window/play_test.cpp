#include <algorithm>
#include <csignal>

#include "tests/app/window/window_test.h"

namespace umpire::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using Play = WindowTest;

std::string FordWithRules(const std::string& more) {
  std::string game = kFordGame;
  return game.insert(game.find("critical_distance"), more + ", ");
}

TEST_F(Play, AnIllegalMoveIsShownAndClearsWhenItIsPutRight) {
  Open("play", kFordGame, kFordOpening);
  desk_.WaitFor("Baton: Blue");
  desk_.ClickAt({500_mm, 150_mm});
  desk_.WaitFor("May go here");
  desk_.WaitFor("Critical Distance");
  desk_.Screenshot("reach");

  const Ruling fault = StepByDrag({500_mm, 150_mm}, {500_mm, 400_mm});
  ASSERT_NE(FindRule(fault, Rule::kTooFar), nullptr);
  desk_.WaitFor("Verdict: Illegal");
  desk_.WaitFor(fault.remedy.value().text);
  desk_.WaitFor("Put it here");
  desk_.Screenshot("illegal");

  const Ruling mended = StepByDrag({500_mm, 400_mm}, {500_mm, 351_mm});
  EXPECT_EQ(mended.verdict, Verdict::kLegal);
  EXPECT_NEAR(mended.length->value, 200, 0.01) << "It should have snapped onto the mark.";
  EXPECT_FALSE(desk_.Shows("Put it here"));
  EXPECT_TRUE(desk_.Shows("Units this Turn: 1, no cap"));

  EXPECT_EQ(StepByKey("p").action, "pass");
  desk_.WaitFor("Baton: Red");
  EXPECT_TRUE(desk_.Shows("Units this Turn: 0 of 1"));
  const Finished finished = desk_.Quit();
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out, HasSubstr(fault.findings.front().text));
}

TEST_F(Play, TheHeadlineOfTwoFaultsIsTheOneRemedyThatMendsBoth) {
  Open("play", kFordGame, std::string(kFordOpening) + "- place: {unit: Guard, at: [500, 560]}\n");
  const Ruling fault = StepByDrag({500_mm, 150_mm}, {500_mm, 450_mm});
  ASSERT_NE(FindRule(fault, Rule::kTooFar), nullptr);
  ASSERT_NE(FindRule(fault, Rule::kCriticalDistanceStop), nullptr);
  desk_.WaitFor("Verdict: Illegal");
  EXPECT_THAT(desk_.AllText(), HasSubstr("Verdict: Illegal | " + fault.remedy.value().text));
  EXPECT_FALSE(desk_.Shows(FindRule(fault, Rule::kTooFar)->text)) << "That would not be enough.";
  desk_.Screenshot("two-faults");
  const Ruling mended = StepByClick("Put it right");
  EXPECT_EQ(mended.verdict, Verdict::kLegal);
  EXPECT_NEAR(mended.pose->at.y.value, 320, 0.1);
}

TEST_F(Play, AMatchThatIsOpenElsewhereIsShownReadOnly) {
  Open("play", kFordGame, kFordOpening);
  desk_.Quit();
  const record::Match held = record::Match::Open(MatchFile());
  for (const char* command : {"play", "replay"}) {
    SCOPED_TRACE(command);
    desk_.Start({command, MatchFile().string()});
    desk_.WaitFor("read-only here");
    for (const char* key : {"End", "ctrl+z", "o", "p", "Return"}) desk_.Press(key);
    desk_.WaitFor("Baton: Blue");
    EXPECT_FALSE(desk_.Shows("Strike out"));
    desk_.Screenshot("read-only");
    const Finished finished = desk_.Quit();
    EXPECT_THAT(finished.err, AllOf(HasSubstr("read-only"), testing::Not(HasSubstr("is kept in"))));
    EXPECT_EQ(Kept().LastStep(), 6);
  }
}

TEST_F(Play, LeavingWithUnsavedRulingsAsksFirstAndEndsInFailure) {
  Open("play", kFordGame, kFordOpening);
  // SQLite can write nothing while a folder stands where its journal goes.
  const std::filesystem::path journal = MatchFile().concat("-journal");
  std::filesystem::create_directory(journal);
  desk_.Press("p");
  desk_.WaitFor("Rulings are held back");
  desk_.Press("ctrl+q");
  desk_.WaitFor("The match is not saved");
  desk_.Screenshot("unsaved");
  desk_.Click("Stay");
  EXPECT_FALSE(desk_.Shows("The match is not saved"));
  desk_.Program().Signal(SIGINT);
  const Finished finished = desk_.Program().Wait();
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, AllOf(HasSubstr("were not saved"), HasSubstr("pass")));
}

TEST_F(Play, AFaultCanBePutBackAllowedOrTakenAsNoMove) {
  Open("play", kFordGame, kFordOpening);
  const Ruling fault = StepByDrag({500_mm, 650_mm}, {560_mm, 700_mm});
  ASSERT_NE(FindRule(fault, Rule::kOutOfTurn), nullptr);
  EXPECT_EQ(StepByClick("Put it back").pose->at, (TablePoint{500_mm, 650_mm}));
  EXPECT_EQ(StepByKey("ctrl+z").action, "undo");

  StepByClick("Allow it");
  EXPECT_EQ(Kept().LoadHistory().RulingAt(fault.step).verdict, Verdict::kLegal);
  StepByKey("ctrl+z");
  StepByKey("l");
  EXPECT_EQ(Kept().LoadHistory().RulingAt(fault.step).action, "place");

  desk_.Press("j");
  desk_.WaitFor("Judging is suspended");
  EXPECT_EQ(StepByDrag({500_mm, 150_mm}, {500_mm, 550_mm}).action, "place");
}

TEST_F(Play, ACloseCallAsksAndDoesNotBlockPlay) {
  Open("play", kFordGame,
       std::string(kFordOpening) + "- move: {unit: Foot, to: [500, 352], plus_minus_mm: 2}\n");
  desk_.WaitFor("Your call");
  desk_.Screenshot("question");
  EXPECT_EQ(StepByDrag({800_mm, 150_mm}, {800_mm, 220_mm}).verdict, Verdict::kLegal);
  EXPECT_TRUE(desk_.Shows("Your call"));
  EXPECT_EQ(StepByKey("1").action, "overrule");
  EXPECT_TRUE(Kept().LoadHistory().RulingAt(7).overruled);
  EXPECT_FALSE(desk_.Shows("Your call"));
}

TEST_F(Play, TheMapIsATableFromAnEmptyGameFileOnwards) {
  const auto game = desk_.Home().Write("game.yaml", kFordGame);
  desk_.Start({"play", game.string(), "-o", MatchFile().string()});
  desk_.Click("Horse");
  const Ruling placed = Step([&] { desk_.ClickAt({600_mm, 100_mm}); });
  EXPECT_EQ(placed.action, "place");
  EXPECT_EQ(placed.poses.size(), 2);
  desk_.Screenshot("setting-up");
  StepByKey("s");

  desk_.MoveTo({600_mm, 100_mm});
  desk_.Hold();
  desk_.MoveTo({680_mm, 100_mm});
  desk_.Press("w");
  desk_.MoveTo({680_mm, 170_mm});
  desk_.Press("e");
  desk_.Press("e");
  desk_.WaitFor("Legal · ");
  desk_.Screenshot("carrying");
  const Ruling moved = Step([&] { desk_.LetGo(); });
  EXPECT_DOUBLE_EQ(moved.pose->facing.value, 30);
  ASSERT_EQ(moved.path.size(), 3);
  EXPECT_LT(Distance(moved.path[1], {680_mm, 100_mm}), 4_mm);

  desk_.Click("Units");
  desk_.Click("Reserve");
  desk_.WaitFor("Deployment zone");
  const Ruling deployed = Step([&] { desk_.ClickAt({400_mm, 80_mm}); });
  EXPECT_EQ(deployed.action, "deploy");
  EXPECT_EQ(deployed.verdict, Verdict::kLegal);

  desk_.Program().Signal(SIGKILL);
  desk_.Start({"play", MatchFile().string()});
  desk_.WaitFor("Units this Turn: 2");
}

TEST_F(Play, ADisputeIsMeasuredAndKept) {
  Open("play", kFordGame, kFordOpening);
  desk_.Press("r");
  desk_.ClickAt({510_mm, 140_mm});
  desk_.ClickAt({490_mm, 660_mm});
  desk_.WaitFor("Foot to Guard");
  EXPECT_TRUE(desk_.Shows("460 mm"));
  EXPECT_TRUE(desk_.Shows("Magnifier"));
  desk_.Drag({510_mm, 140_mm}, {830_mm, 333_mm});
  desk_.WaitFor("Foot to Wall");
  desk_.Click("Keep as evidence");
  desk_.WaitFor("The evidence is saved");
  const std::vector<record::Evidence> kept = Kept().KeptEvidence();
  ASSERT_EQ(kept.size(), 1);
  EXPECT_THAT(kept[0].caption, AllOf(HasSubstr("Foot to Wall"), HasSubstr("280 mm")));
  EXPECT_EQ(ReadWhole(desk_.Home() / "game-evidence-1.png"), kept[0].picture);
}

TEST_F(Play, AGameThatForbidsPremeasuringShowsNoDistanceUntilAMoveIsMade) {
  Open("play", FordWithRules("premeasuring: false"), kFordOpening);
  desk_.Press("r");
  desk_.Drag({500_mm, 150_mm}, {500_mm, 650_mm});
  desk_.WaitFor("forbids measuring");
  EXPECT_FALSE(desk_.Shows("460 mm"));
  desk_.Press("Escape");

  desk_.MoveTo({500_mm, 150_mm});
  desk_.Hold();
  desk_.MoveTo({500_mm, 450_mm});
  for (const char* words : {"May go here", "Illegal", "Legal · "}) {
    EXPECT_FALSE(desk_.Shows(words)) << words;
  }
  // The ruling on the game names the distance, but the table has no line with that label.
  EXPECT_EQ(desk_.AllText().find("| Critical Distance |"), std::string::npos);
  Step([&] { desk_.LetGo(); });
  desk_.Press("r");
  desk_.Drag({500_mm, 450_mm}, {500_mm, 650_mm});
  desk_.WaitFor("Foot to Guard");
}

TEST_F(Play, AMarchTurnIsPlayedWithItsSecretsKept) {
  Open("play", R"(
table: {size: [1200, 800]}
entry_points:
  - {name: South road, at: [600, 0], side: Blue}
  - {name: North road, at: [600, 800], side: Red}
  - {name: West road, at: [0, 400]}
  - {name: East road, at: [1200, 400]}
units:
  - {name: A, side: Blue, type: elephants, base: {size: [60, 40]}}
  - {name: B, side: Blue, base: {size: [60, 40]}}
  - {name: C, side: Blue, base: {size: [60, 40]}}
  - {name: D, side: Blue, base: {size: [60, 40]}}
  - {name: E, side: Red, base: {size: [60, 40]}}
march:
  counters:
    - {name: Secret van, side: Blue, start: B2, guard: true, destination: South road, units: [A]}
    - {name: Secret two, side: Blue, start: B2, units: [B]}
    - {name: Secret three, side: Blue, start: B2, units: [C]}
    - {name: Secret four, side: Blue, start: B2, units: [D]}
    - {name: Secret decoy, side: Blue, start: B2, dummy: true}
    - {name: Secret foe, side: Red, start: R2, guard: true, destination: North road, units: [E]}
)",
       "[]");
  const auto expect_secrets_kept = [&] {
    for (const char* words : {"Secret", "dummy", "elephants"}) {
      EXPECT_FALSE(desk_.Shows(words)) << words << " in " << desk_.AllText();
    }
  };
  desk_.WaitFor("Approach march");
  desk_.Click("Steer or type dice");
  desk_.Click("2", 0);
  expect_secrets_kept();
  desk_.Screenshot("march-form");
  const Ruling marched = StepByKey("Return");
  EXPECT_EQ(marched.dice.size(), 6);
  EXPECT_EQ(marched.dice.front().die, (Die{2, false}));
  EXPECT_TRUE(marched.dice.back().die.by_program);
  desk_.WaitFor("Turns marched: 1");
  expect_secrets_kept();
  desk_.Screenshot("march");
  desk_.Press("b");
  desk_.Click("Rulings");
  desk_.Click("Step 1");
  expect_secrets_kept();
  desk_.Press("b");
  StepByKey("space");
  EXPECT_EQ(Kept().LoadHistory().State().march_turns, 2);
}

TEST_F(Play, ShortcutsWorkInALayoutWithNoLatinLetters) {
  // By X's codes for the keys that are P, Z and Q in the US, and give з, я and й here.
  desk_.SetKeyboardLayout("ru");
  Open("play", kFordGame, kFordOpening);
  EXPECT_EQ(StepByKey("33").action, "pass");
  EXPECT_EQ(StepByKey("ctrl+52").action, "undo");
  desk_.Xdotool({"key", "ctrl+24"});
  EXPECT_EQ(desk_.Program().Wait().status, 0);
}

TEST_F(Play, ShortcutsFollowTheLettersOfALatinLayout) {
  // The key that is W in the US is Z in France.
  desk_.SetKeyboardLayout("fr");
  Open("play", kFordGame, kFordOpening);
  EXPECT_EQ(StepByKey("ctrl+25").action, "undo");
}

TEST_F(Play, AKeyMakesABookmark) {
  Open("play", kFordGame, kFordOpening);
  desk_.Press("ctrl+b");
  EXPECT_TRUE(Eventually([&] { return Kept().Bookmarks().size() == 1; }));
}

TEST_F(Play, NamesAreShownAsTheyAreAndAnIdleWindowPaintsNothing) {
  Open("play", R"(
table: {size: [1200, 800]}
units:
  - {name: "100%s ##1 %n", side: Blue, base: {size: [60, 40]}}
  - {name: "Гусары 騎兵 Ἱππεῖς", side: Red, base: {size: [60, 40]}}
)",
       "[]");
  desk_.Click("100%s ##1 %n");
  EXPECT_EQ(Step([&] { desk_.ClickAt({300_mm, 300_mm}); }).unit, UnitId{0});
  desk_.Click("Гусары 騎兵 Ἱππεῖς");
  EXPECT_EQ(Step([&] { desk_.ClickAt({600_mm, 500_mm}); }).unit, UnitId{1});
  desk_.Screenshot("names");
  // Work in the background may still be owed a frame, but then keys that do nothing paint nothing.
  EXPECT_TRUE(Eventually([&] {
    const std::size_t painted = desk_.FramesPainted();
    for (int i = 0; i < 3; ++i) desk_.Press("F9");
    return desk_.FramesPainted() == painted;
  }));
}

TEST_F(Play, TheDemoShowsItsFilmAndSaysThatItIsRendered) {
  desk_.Start({"demo"});
  desk_.WaitFor("rendered");
  desk_.WaitFor("Hussars");
  desk_.Press("z");
  desk_.WaitFor("The picture is frozen");
  desk_.Program().Signal(SIGINT);
  EXPECT_EQ(desk_.Program().Wait().status, 0);
}

TEST(NoDisplay, PlayNamesTheCommandsThatNeedNoneAndLeavesNoMatch) {
  const Scratch scratch;
  const Finished finished = RunUmpire({"play", scratch.Write("game.yaml", kFordGame).string()});
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, AllOf(HasSubstr("no display"), HasSubstr("analyse")));
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(scratch.Folder())), 1);
}

TEST(CameraSize, IsRefusedUnlessItIsAWidthAndAHeight) {
  for (const char* size : {"1080p", "1920x", "0x0", "1920x1080x30"}) {
    const Finished finished =
        RunUmpire({"play", "game.yaml", "--camera", "0", "--camera-size", size});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, AllOf(HasSubstr("--camera-size"), HasSubstr(size)));
  }
}

TEST(NoDisplay, TheDemoPrintsItsRulings) {
  const Finished finished = RunUmpire({"demo", "--json"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err, HasSubstr("rendered"));
  EXPECT_THAT(finished.out, AllOf(HasSubstr("too-far"), HasSubstr("neutral-fire")));
}

}  // namespace
}  // namespace umpire::test
