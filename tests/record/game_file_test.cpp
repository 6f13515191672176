#include "record/game_file.h"

#include "record/words.h"
#include "tests/record/fixtures.h"
#include "tests/record/saved_forms.h"

namespace umpire::record {
namespace {

Game GameWith(const std::string& text) {
  return ParseGame("table: {size: [1800, 1200]}\n" + text, "g");
}

TEST(GameFile, NeedsOnlyATableSize) { EXPECT_EQ(GameWith(""), BareGame(1800_mm, 1200_mm)); }

TEST(GameFile, GivesEveryKeyItsMeaning) {
  const Game game = GameWithEveryKey();
  EXPECT_EQ(game.table.width, 1828.8_mm);
  EXPECT_EQ(game.table.anchors.at(0), (Anchor{{0}, {{40_mm, 40_mm}, 90_deg}, 60_mm}));
  EXPECT_EQ(game.table.anchor_error, 1_mm);
  EXPECT_EQ(game.table.parking.at(0).size(), 4U);
  EXPECT_EQ(game.marker_family, "apriltag_36h11");
  EXPECT_EQ(game.marker_size, 20_mm);
  EXPECT_EQ(game.camera_height, 1500_mm);
  EXPECT_EQ(game.rules, (HouseRules{203.2_mm, 304.8_mm, 3_mm, 5_mm, 2, MeasureMoves::kFurthestPoint,
                                    Sequence::kFree, NeutralAlignment::kDiplomacy,
                                    ForgottenBaton::kAssume, PlayerId{2}, false}));
  EXPECT_EQ(game.sides.at(1), (Side{"Red", Edge::kEast}));
  EXPECT_EQ(game.players.at(0),
            (Player{"Blue left", SideId{0}, TablePoint{45_mm, 900_mm}, PlayerId{1}}));
  EXPECT_EQ(game.players.at(3), (Player{"Margrave", NeutralId{0}, TablePoint{950_mm, 1180_mm}}));
  EXPECT_EQ(game.neutrals.at(1).road, EntryId{2});
  EXPECT_EQ(game.entry_points.at(1),
            (EntryPoint{"East road", TablePoint{1828.8_mm, 600_mm}, MarkerId{11}, SideId{1}}));
  EXPECT_EQ(game.tokens, (Tokens{35_mm, MarkerId{8}, {{{9}, {1}, 60_mm}}}));
  EXPECT_EQ(game.terrain.at(0).going,
            (GoingTable{Going::kDifficult, {{"cavalry", Going::kImpassable}}}));
  EXPECT_TRUE(game.terrain.at(0).blocks_sight);
  EXPECT_EQ(game.terrain.at(2).height, 40_mm);
  EXPECT_TRUE(game.terrain.at(3).is_line && game.terrain.at(3).barrier);
  const Unit foot{
      .name = "1st Foot",
      .points{2.5},
      .range{152.4},
      .player = PlayerId{0},
      .formation = "First brigade",
      .arrangement = Arrangement::kColumn,
      .bases = {
          {BaseShape::kRectangle, 60_mm, 40_mm, {{{20}, {0_mm, -31_mm}}, {{60}, {0_mm, 31_mm}}}},
          {BaseShape::kRectangle, 60_mm, 40_mm, {{{21}}}, 12_mm, 5_mm}}};
  EXPECT_EQ(game.units.at(0), foot);
  EXPECT_TRUE(game.units.at(1).hidden && game.units.at(2).reserve && !game.units.at(2).fighting);
  EXPECT_EQ(game.units.at(2).arrives, (PlannedArrival{EntryId{0}, 3}));
  EXPECT_EQ(game.units.at(3).charge, 250_mm);
  EXPECT_EQ(game.units.at(3).bases.at(0), (Base{BaseShape::kOval, 75_mm, 42_mm}));
  EXPECT_EQ(game.units.at(6).owner, Owner(NeutralId{0}));
  EXPECT_EQ(game.march.hexes.at(1), (Hex{"b2", Hazard::kMissATurn, HexPlace{1, 0}}));
  EXPECT_EQ(game.march.routes.at(1), (Route{{1}, {{3}, {4}, {5}}, {1}}));
  EXPECT_EQ(game.march.counters.at(1),
            (Counter{"Red van", {1}, {3}, true, false, EntryId{1}, {{3}, {4}}}));
  EXPECT_TRUE(game.march.counters.at(2).dummy);
}

TEST(GameFile, EverySampleIsWrittenAndReadBackEqual) {
  for (const auto& file : SampleGames()) {
    const Game game = ReadGame(file);
    EXPECT_TRUE(ParseGame(GameToYaml(game), "written") == game) << file;
  }
}

TEST(GameFile, EverySampleReadsTheSameHoweverItWasSaved) {
  for (const auto& file : SampleGames()) {
    const std::string text = test::ReadWhole(file);
    const Game game = ReadGame(file);
    auto forms = SavedForms(text);
    forms.emplace_back("no-break spaces", Replaced(text, " ", "\u00A0"));
    forms.emplace_back("spaces round colons", Replaced(text, ": ", " :   "));
    forms.emplace_back("dashes from a word processor", Replaced(text, " - ", " – "));
    forms.emplace_back("a fence from a web page", "```yaml\n" + text + "```\n");
    for (const auto& [form, bytes] : forms)
      EXPECT_TRUE(ParseGame(bytes, form) == game) << file << form;
  }
}

TEST(GameFile, EverySampleReadsTheSameInCapitals) {
  for (const auto& file : SampleGames()) {
    std::string text = test::ReadWhole(file);
    for (char& c : text) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    // Sides with the usual names are not written out, and names in capitals are not those.
    EXPECT_EQ(
        LowerCase(GameToYaml(ParseGame(text, "capitals"))),
        LowerCase(GameToYaml(ParseGame(
            Replaced(Replaced(test::ReadWhole(file), "Blue", "BLUE"), "Red", "RED"), "plain"))));
  }
}

TEST(GameFile, ReadsTheSameHoweverItWasTyped) {
  const std::pair<const char*, const char*> cases[] = {
      {"Rules: {Critical Distance: 20 CM, measure-moves: Center}",
       "rules: {critical_distance: 200}"},
      {"rules: {tolerance: 2,5 mm, tidy: 1 1/2”}", "rules: {tolerance: 2.5, tidy: 38.1}"},
      {"rules:\n\ttolerance: 1\n\tpremeasuring: No", "rules: {tolerance: 1, premeasuring: false}"},
      {R"(title: "Elm\_Ford")", "title: Elm Ford"},
      {"sides: [Blue, “Red”]\nunits:\nterrain: []\ndisplay: Inches", "display: in"},
      {"entry_points: {name: Road, at: [12,5 cm, 0]}", "entry_points: [{name: Road, at: [125,0]}]"},
      {"entry_points: [{name: Road, at: [1801, 50]}]",
       "entry_points: [{name: Road, at: [1800, 50]}]"},
      {"sides: [{name: Blue, edge: north}, Red]",
       "sides: [{name: Blue, edge: north}, {name: Red, edge: south}]"},
      {"terrain: [{name: T, outline: [[0, 0], [9, 0], [9, 0], [9, 9], [0, 0]]}]",
       "terrain: [{name: T, outline: [[0, 0], [9, 0], [9, 9]]}]"},
      {"units: [&a {name: A, side: ' RED ', base: {size: 6x4 cm}}, {<<: *a, name: B}]\n---\n",
       "units: [{name: A, side: Red, base: {size: [60, 40]}}, {name: B, side: Red, base: {size: "
       "[60, 40]}}]"}};
  for (const auto& [typed, clean] : cases)
    EXPECT_EQ(GameToYaml(GameWith(typed)), GameToYaml(GameWith(clean)));
}

TEST(GameFile, KeepsNamesThatYamlWouldTakeForSomethingElse) {
  for (const std::string name : {"No", "1812", "007", "1.50", "Null", "true", "1e3", "2024-05-01",
                                 "騎兵", "Гусары", "الفرسان", "King's Own"}) {
    const Game game =
        GameWith("units:\n- name: " + name + "\n  side: Blue\n  base: {diameter: 40}");
    EXPECT_EQ(game.units.at(0).name, name);
    EXPECT_EQ(ParseGame(GameToYaml(game), "written"), game);
  }
}

TEST(GameFile, WritesAnyNameSoThatItReadsBack) {
  Game game = GameWithEveryKey();
  for (const char* name :
       {"a: b", "#1, [x] {y}", "\"Q\" \\ 'q'", "“Old”", "~", "null", "- x", "*a &b", "🐎"}) {
    game.title = game.units.front().name = game.sides.front().name = game.march.hexes.at(1).name =
        name;
    EXPECT_TRUE(ParseGame(GameToYaml(game), "written") == game) << name;
  }
}

TEST(GameFile, UsesTheStandardBoardForCountersWithNoRoutes) {
  const Game game = GameWith(R"(
entry_points: [{name: S, at: [900, 0], side: Blue}, {name: N, at: [900, 1200], side: Red}]
march: {counters: [{name: Van, side: Blue, start: b2, dummy: true}]})");
  EXPECT_TRUE(game.march.standard);
  EXPECT_EQ(game.march.hexes[game.march.counters.at(0).start].name, "B2");
  EXPECT_EQ(ParseGame(GameToYaml(game), "written"), game);
}

TEST(GameFile, IsNotSavedOverAGoodOneWhenItIsInvalid) {
  const test::Scratch scratch;
  Game game = GameWithEveryKey();
  SaveGame(scratch / "game.yaml", game);
  game.units.at(1).name = game.units.at(0).name;
  EXPECT_THROW(SaveGame(scratch / "game.yaml", game), InputError);
  EXPECT_EQ(ReadGame(scratch / "game.yaml"), GameWithEveryKey());
}

}  // namespace
}  // namespace umpire::record
