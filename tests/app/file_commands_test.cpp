// check, judge, import, log and report, run as a player runs them.
#include <gtest/gtest.h>

#include <algorithm>

#include "record/game_file.h"
#include "tests/support/process.h"

namespace umpire::app {
namespace {

class FileCommands : public testing::Test {
 protected:
  static std::string Output(const std::vector<std::string>& arguments) {
    const test::Finished run = test::RunUmpire(arguments);
    EXPECT_EQ(run.status, 0) << run.err;
    return run.out;
  }
  static void ExpectBadInput(const std::vector<std::string>& arguments,
                             const std::string& message) {
    const test::Finished run = test::RunUmpire(arguments);
    EXPECT_EQ(run.status, 2);
    EXPECT_EQ(run.out, "");
    EXPECT_NE(run.err.find(message), std::string::npos) << run.err;
  }

  test::Scratch scratch;
  std::string game = test::SourcePath("tests/record/data/game.yaml");
  std::string actions = test::SourcePath("tests/record/data/actions.yaml");
  std::string match = scratch / "battle.match";
};

TEST_F(FileCommands, CheckSumsUpAGameAndRulesOnIt) {
  const std::string text = Output({"check", game});
  EXPECT_NE(text.find("Table: 72 in by 48 in"), std::string::npos) << text;
  EXPECT_NE(text.find("[too-many-dummies]"), std::string::npos) << text;
  EXPECT_TRUE(
      Output({"judge", game, actions, "--json"}).starts_with(Output({"check", game, "--json"})));
  ExpectBadInput({"check", actions}, "actions.yaml:2: this is not a game file");
}

TEST_F(FileCommands, LogPrintsJustWhatJudgePrinted) {
  const std::string json = Output({"judge", game, actions, "--json", "--seed", "3", "-o", match});
  EXPECT_EQ(std::ranges::count(json, '\n'), 34);
  EXPECT_EQ(Output({"log", match, "--json"}), json);
  EXPECT_EQ(Output({"log", match}), Output({"judge", game, actions, "--seed", "3"}));
  EXPECT_EQ(std::ranges::count(Output({"log", match, "--csv"}), '\n'), 35);
  ExpectBadInput({"log", game}, "this is not a match");
}

TEST_F(FileCommands, JudgeKeepsAndPrintsNothingWhenAStepMakesNoSense) {
  ExpectBadInput(
      {"judge", game, scratch.Write("a.yaml", "- start\n\n- strike: {step: 9}\n"), "-o", match},
      "a.yaml:3: ");
  EXPECT_FALSE(std::filesystem::exists(match));
}

TEST_F(FileCommands, NeitherJudgeNorReportOverwritesAMatch) {
  Output({"judge", game, actions, "-o", match});
  const std::string bytes = test::ReadWhole(match);
  ExpectBadInput({"judge", game, actions, "-o", match}, "already exists");
  ExpectBadInput({"report", match, "-o", match}, "this is a match");
  Output({"report", match, "-o", scratch / "report.html"});
  EXPECT_NE(test::ReadWhole(scratch / "report.html").find("<h1>Every key</h1>"), std::string::npos);
  EXPECT_EQ(test::ReadWhole(match), bytes);
}

TEST_F(FileCommands, AReportReplacesOnlyAnEarlierReport) {
  Output({"judge", game, actions, "-o", match});
  for (const char* kept : {"table: {size: 6x4 ft}", "<!DOCTYPE html><title>My army</title>"}) {
    const std::string file = scratch.Write("kept.html", kept);
    ExpectBadInput({"report", match, "-o", file}, "is not a battle report");
    ExpectBadInput({"judge", game, actions, "-o", file}, "already exists");
    EXPECT_EQ(test::ReadWhole(file), kept);
  }
  ExpectBadInput({"report", match, "-o", scratch.Folder()}, "not a folder");
  const std::string page = scratch.Write("empty.html", "");
  Output({"report", match, "-o", page});
  Output({"report", match, "-o", page});
  EXPECT_EQ(test::ReadWhole(page), Output({"report", match}));
}

TEST_F(FileCommands, ImportPrintsUnitsThatMakeAGameFile) {
  const std::string roster = test::SourcePath("samples/lists/red-host.rosz");
  const Game made = record::ParseGame(
      "table: {size: 6x4 ft}\n" +
          Output({"import", roster, "--side", "Red", "--base", "1 in", "--first-marker", "20"}),
      "made");
  ASSERT_EQ(made.units.size(), 4U);
  EXPECT_EQ(made.units.back().owner, Owner(SideId{1}));
  EXPECT_EQ(made.units.front().bases.at(0).frontage, 25.4_mm);
  EXPECT_EQ(made.units.back().bases.at(0).markers.at(0).id, MarkerId{23});
  ExpectBadInput({"import", roster, "--side", "Red", "--base", "big"}, "--base: 'big' is not");
}

TEST_F(FileCommands, ImportReplacesOnlyItsOwnEarlierOutput) {
  const std::string list = scratch.Write("list.csv", "Name,Points\nFoot,2\n");
  const std::string units = scratch / "units.yaml";
  for (int run = 0; run < 2; ++run) Output({"import", list, "--side", "Red", "-o", units});
  EXPECT_EQ(test::ReadWhole(units), Output({"import", list, "--side", "Red"}));
  ExpectBadInput({"import", list, "--side", "Red", "-o", list}, "is being read");
  scratch.Write("units.yaml", test::ReadWhole(units) + "table: {size: 6x4 ft}\n");
  ExpectBadInput({"import", list, "--side", "Red", "-o", units}, "is not a list of units");
}

TEST_F(FileCommands, ImportKeepsAnArmyThatItReplaces) {
  const std::string old = "army: Mine\nunits: [{name: Foot, base: {size: 60x40, marker: 20}}]\n";
  Output({"import", scratch.Write("list.csv", "Name\nHorse\n"), "--side", "Red", "-o",
          scratch.Write("mine.army", old)});
  EXPECT_EQ(test::ReadWhole(scratch / "mine-old.army"), old);
}

TEST_F(FileCommands, ABeginnersSlipsAreAnsweredWithWhatToWrite) {
  const auto typed = [&](const char* text) { return scratch.Write("typed.yaml", text).string(); };
  ExpectBadInput({"check", typed("table: 6x4 ft")}, "{size: ");
  ExpectBadInput({"check", typed("title: Ours\nmoves: [{name: walk, allowance: move}]")},
                 "this is a rule set");
  ExpectBadInput({"judge", game, typed("- end: Blue")}, "{winner: Blue}");
  ExpectBadInput({"judge", game, typed("- move: {unit: Foot, at: [900, 300]}")},
                 "Did you mean 'to'?");
  ExpectBadInput({"muster", game, typed("units: [{name: Foot}]"), "--side", "Red"}, "-o NAME.army");
}

TEST_F(FileCommands, CheckAndJudgeWarnOfInchesWithNoUnit) {
  const std::string small =
      scratch.Write("g.yaml", "table: {size: 6x4 ft}\nrules: {critical_distance: 8}");
  for (const auto& run : {test::RunUmpire({"check", small}),
                          test::RunUmpire({"judge", small, scratch.Write("a.yaml", "[start]")})}) {
    EXPECT_EQ(run.status, 0);
    EXPECT_NE(run.err.find("g.yaml:2: critical_distance: 8 has no unit"), std::string::npos)
        << run.err;
  }
}

TEST_F(FileCommands, NothingIsWrittenOverAMatchOrAVideo) {
  Output({"judge", game, actions, "-o", match});
  ExpectBadInput({"print", game, "-o", match}, "this is a match");
  EXPECT_NE(Output({"log", match}), "");
  const std::string first = scratch.Write("1.mp4", "a video");
  ExpectBadInput({"calibrate", "-o", first, scratch.Write("2.mp4", "another")}, "would be lost");
  EXPECT_EQ(test::ReadWhole(first), "a video");
}

TEST_F(FileCommands, AReportCopesWithACorrectionThatCameAfterTheEnd) {
  Output({"judge", game,
          scratch.Write("late.yaml",
                        "- end\n- overrule: {step: 1, verdict: legal}\n"
                        "- overrule: {step: 99, verdict: legal}\n- undo"),
          "-o", match});
  EXPECT_NE(Output({"report", match}).find("</html>"), std::string::npos);
}

TEST_F(FileCommands, WhatCouldMeanTwoThingsIsRefused) {
  ExpectBadInput(
      {"judge", game,
       scratch.Write("fire.yaml",
                     "- fire: {side: Blue, at: [1, 1], casualties: [{unit: Guns, bases: []}]}")},
      "Number the bases");
  ExpectBadInput(
      {"import", scratch.Write("list.csv", "Name,Range\nGuns,1.200\n"), "--side", "Blue"},
      "could mean 1200");
}

}  // namespace
}  // namespace umpire::app
