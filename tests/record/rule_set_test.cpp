#include <gtest/gtest.h>

#include "record/actions_file.h"
#include "record/rule_set_file.h"
#include "record/text/strings.h"
#include "rules/history/history.h"
#include "tests/record/fixtures.h"
#include "tests/support/paths.h"

namespace umpire::record {
namespace {

// A game that is played by a copy of a shipped set, in which a player has changed some words.
class EditedSet : public testing::Test {
 protected:
  void Edit(const std::string& name,
            const std::vector<std::pair<std::string, std::string>>& changes) {
    std::string text = FindShippedSet(name)->text;
    for (const auto& [from, to] : changes) {
      ASSERT_TRUE(Says(text, from));
      ReplaceAll(text, from, to);
    }
    static_cast<void>(scratch_.Write("ours.yaml", text));
    game_ = ReadGame(scratch_.Write("game.yaml", R"(
table: {size: 6x4 ft}
rules: {set: ours.yaml, sequence: free}
units:
  - {name: Hero, side: Blue, move: 6 in, base: &model {diameter: 30}}
  - {name: Seven, side: Blue, move: 6 in, bases: [*model, *model, *model, *model, *model, *model, *model]}
  - {name: Block, side: Blue, move: 6 in, base: {size: [100, 80]}}
  - {name: Foe, side: Red, move: 6 in, base: {size: [100, 80]}}
)"));
  }

  // The kind and the findings of the last of these actions. Foe stands at (900, 900), facing south.
  [[nodiscard]] std::string Ruled(const std::string& actions) const {
    History history(game_);
    for (const auto& item :
         ParseActions("[{place: {unit: Foe, at: [900, 900], facing: 180}}, start, " + actions + "]",
                      "a", game_))
      history.Append(item.step, nullptr);
    const Ruling& ruling = history.RulingAt(history.LastStep());
    std::string words = ruling.kind;
    for (const Finding& finding : ruling.findings) words += " " + std::string(NameOf(finding.rule));
    return words;
  }

  static std::string SevenInARow(int step, int bases = 7) {
    std::string places;
    for (int base = 0; base < bases; ++base)
      places += "{at: [" + std::to_string(100 + step * base) + ", 100]}, ";
    return "{deploy: {unit: Seven, bases: [" + places + "]}}";
  }

  test::Scratch scratch_;
  Game game_;
};

TEST_F(EditedSet, KeepsThreeInchesFromEnemiesAndHalfAnInchFromMates) {
  Edit("squads", {{"{link: 2 in, span: 9 in}", "{link: ½ in}"}, {" 2 in,", " 3 in,"}});
  EXPECT_EQ(Ruled("{place: {unit: Hero, at: [900, 700]}}, {move: {unit: Hero, to: [900, 780], as: "
                  "normal}}"),
            "normal too-close");
  EXPECT_EQ(Ruled(SevenInARow(44)), "");
  EXPECT_EQ(Ruled(SevenInARow(45)), " out-of-cohesion");
}

TEST_F(EditedSet, RoundsEachLegUpToAnInch) {
  Edit("squads", {{"{measure: centre}", "{measure: centre, round_up_to: 1 in}"}});
  const std::string start =
      "{place: {unit: Hero, at: [100, 100]}}, {move: {unit: Hero, as: normal, ";
  EXPECT_EQ(Ruled(start + "via: [[160, 100]], to: [160, 170]}}"), "normal");
  EXPECT_EQ(Ruled(start + "via: [[160, 100]], to: [160, 180]}}"), "normal too-far");
}

TEST_F(EditedSet, ChargesOnlyWhatIsInItsFrontArc) {
  Edit("platoons",
       {{"    ends: {within: 0,",
         "    starts: {within: 12 in, of: enemies, in_our: front}\n    ends: {within: 0,"}});
  const std::string charge = "}}, {move: {unit: Block, to: [900, 820], facing: 0, as: assault}}";
  EXPECT_EQ(Ruled("{place: {unit: Block, at: [900, 600], facing: 30" + charge), "assault");
  EXPECT_EQ(Ruled("{place: {unit: Block, at: [900, 600], facing: 70" + charge),
            "assault short-of-contact");
}

TEST_F(EditedSet, NeedsTwoMatesFromSevenModels) {
  Edit("squads", {{"{link: 2 in, span: 9 in}", "{link: 2 in, mates: {7: 2}}"},
                  {"over: 2 in", "over: 1 in"},
                  {"within: 2 in", "within: 1 in"},
                  {"over: 8 in", "over: 9 in"}});
  EXPECT_EQ(Ruled(SevenInARow(70)), " out-of-cohesion");
  EXPECT_EQ(Ruled("{remove: {unit: Seven, bases: [7]}}, " + SevenInARow(70, 6)), "");
  EXPECT_EQ(Ruled("{deploy: {unit: Hero, at: [900, 630]}}"), " too-close");
  EXPECT_EQ(Ruled("{place: {unit: Hero, at: [900, 700]}}, {move: {unit: Hero, to: [900, 810]}}"),
            "normal");
}

TEST_F(EditedSet, AsksThatAUnitEndsWhollyNearAFriend) {
  Edit("measure", {{"notes:",
                    "moves: [{name: rally, allowance: 9 in, ends: {within: 100, of: friends, "
                    "bases: wholly}}]\nnotes:"}});
  const std::string start =
      "{place: {unit: Block, at: [500, 500]}}, {place: {unit: Hero, at: [500, 300]}}, ";
  EXPECT_EQ(Ruled(start + "{move: {unit: Hero, to: [500, 375]}}"), "rally");
  EXPECT_EQ(Ruled(start + "{move: {unit: Hero, to: [500, 370]}}"), "rally short-of-contact");
}

TEST_F(EditedSet, IsKeptWithTheGameInAMatchButOnlyNamedInAGameFile) {
  Edit("squads", {{"Squads", "Our “squads”"}});
  EXPECT_EQ(ParseGame(GameFileText(game_), (scratch_ / "game.yaml").string()), game_);
  EXPECT_FALSE(Says(GameFileText(game_), "cohesion"));
  std::filesystem::remove(scratch_ / "ours.yaml");
  EXPECT_EQ(ParseGame(GameToYaml(game_), "a match"), game_);
}

TEST(RuleSetFile, TellsEveryFaultWithItsLine) {
  const std::string faults = Refusal([] {
    static_cast<void>(ParseRuleSet(
        "title: T\nmoves:\n  - {name: run, allowance: move + 3}\n  - {name: Run, allowance: D6, "
        "phase: Fight}\n"
        "  - {name: hug, allowance: move, stays: {within: 1 in, of: friends}}\ncohesoin: {}\n",
        "ours.yaml"));
  });
  for (const char* fault : {"ours.yaml:3: allowance: '3' has no unit", "ours.yaml:4: name",
                            "ours.yaml:4: phase", "ours.yaml:5: stays", "Did you mean 'cohesion'?"})
    EXPECT_TRUE(Says(faults, fault));
}

TEST(RuleSetFile, MustExistAndSuitTheGame) {
  const std::string table = "table: {size: 6x4 ft}\n";
  EXPECT_TRUE(IsOneFault(GameRefusal(table + "rules: {set: squad}"), "Did you mean 'squads'?"));
  EXPECT_TRUE(IsOneFault(GameRefusal(table + "rules: {set: gone.yaml}"), "there is no file"));
  EXPECT_TRUE(IsOneFault(GameRefusal(table + "objectives: [{name: A, at: [1, 1]}]"),
                         "only a game with a rule set"));
  EXPECT_TRUE(IsOneFault(GameRefusal(table + "rules: {findings: {too-fra: off}}"),
                         "Did you mean 'too-far'?"));
}

}  // namespace
}  // namespace umpire::record
