#include <gmock/gmock.h>

#include "record/game_file.h"
#include "tests/support/desktop.h"
#include "tests/support/sample_match.h"

namespace umpire::test {
namespace {

using testing::HasSubstr;

TEST(SquadSample, IsFollowedAModelAtATimeAndShown) {
  const Scratch scratch;
  const Finished run =
      RunUmpire({"analyse", SourcePath("samples/relay/game.yaml"),
                 SourcePath("samples/relay/game.mp4"), "--json", "-o", scratch / "relay.match"});
  ASSERT_EQ(run.status, 0) << run.err;
  std::vector<std::string> moves;
  for (const auto& ruling : JsonLinesOf(run.out)) {
    if (ruling["action"] != "move" && ruling["verdict"] == "legal") continue;
    moves.push_back(ruling.value("unit", "") + ": " + ruling.value("kind", "") + " " +
                    std::to_string(ruling.value("needs", 0)) + " " + ruling.value("verdict", ""));
  }
  EXPECT_THAT(moves, testing::ElementsAre("Troopers: normal 0 legal", "Captain: advance 3 legal",
                                          "Raiders: normal 0 illegal", "Raiders: normal 0 legal",
                                          "Brute: normal 0 legal", "Brute: charge 7 legal",
                                          "Captain: normal 0 legal"));
  ASSERT_EQ(RunUmpire({"report", scratch / "relay.match", "-o", scratch / "report.html"}).status,
            0);
  EXPECT_THAT(ReadWhole(scratch / "report.html"),
              testing::AllOf(HasSubstr("Relay: Blue"), HasSubstr("1 to 0")));

  Desktop desktop;
  desktop.Start({"replay", scratch / "relay.match"});
  desktop.Press("End");
  desktop.WaitFor("Score: Blue 1, Red 0");
  desktop.ClickAt({655_mm, 330_mm});
  desktop.WaitFor("advance or charge: 12 in");
  desktop.Screenshot("squads-replay");
}

TEST(WhichGame, SetsTheTableAndShowsOnlyWhatThatGameUses) {
  Desktop desktop;
  desktop.Start({});
  desktop.Click("New game");
  desktop.Choose("Which game?", "Squads");
  desktop.WaitFor("Blue deploys here");
  desktop.Click("44 × 30 in");
  desktop.Screenshot("squads-table");
  desktop.Click("Places");
  desktop.Click("Add an objective");
  desktop.Drag({559_mm, 381_mm}, {300_mm, 381_mm});
  desktop.Screenshot("squads-places");
  for (const char* unused : {"March", "Entry points"})
    EXPECT_FALSE(desktop.Shows(unused)) << unused;
  desktop.Click("Rules");
  desktop.WaitFor("The rule set Squads");
  desktop.Screenshot("squads-rules");
  desktop.Click("Play");
  desktop.Screenshot("squads-summary");
  desktop.Click("Save and play");
  desktop.WaitFor("Score: Blue 0, Red 0");
  desktop.Screenshot("squads-play");
}

TEST(Import, TakesMoveAndControlFromColumnsAndProfiles) {
  const Scratch scratch;
  const std::string roster =
      R"(<roster><forces><force><selections><selection name="Troopers" type="unit"><selections>
<selection name="Trooper" type="model" number="5"><profiles><profile><characteristics><characteristic name="M">7"</characteristic>
<characteristic name="OC">2</characteristic></characteristics></profile></profiles></selection></selections></selection></selections></force></forces></roster>)";
  for (const auto& list : {scratch.Write("a.csv", "Name,Move (in),OC\nTroopers,7,2\n"),
                           scratch.Write("a.ros", roster)}) {
    const Finished run = RunUmpire({"import", list, "--side", "Blue"});
    const Unit unit = record::ParseGame("table: {size: 6x4 ft}\n" + run.out, "g").units.at(0);
    EXPECT_NEAR(unit.move.value().fixed.value, 177.8, 0.01) << list;
    EXPECT_EQ(unit.control, 2) << list;
  }
}

}  // namespace
}  // namespace umpire::test
