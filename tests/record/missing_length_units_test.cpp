// Inches and centimetres that were typed with no unit.
#include "record/actions_file.h"
#include "tests/record/army_lists.h"
#include "tests/record/saved_forms.h"

namespace umpire::record {
namespace {

std::string GameWarnings(const std::string& bytes) {
  std::string all;
  static_cast<void>(ParseGame(bytes, "g", [&](const std::string& text) { all += text + '\n'; }));
  return all;
}

std::string ActionWarnings(const std::string& text) {
  std::string all;
  static_cast<void>(ParseActions(text, "a", GameWithEveryKey(),
                                 [&](const std::string& line) { all += line + '\n'; }));
  return all;
}

TEST(MissingUnits, AreQueriedForEveryLengthOfAGameUntilAUnitIsGiven) {
  // Each @ is where a unit would go.
  for (const std::string line :
       {"rules: {critical_distance: 8@}", "rules: {Deployment Reach: 12@}", "rules: {tidy: 1/2@}",
        "rules: {tolerance: 0.125@}", "camera: {height: 145@}", "markers: {size: 1.6@}",
        "tokens: {size: 3@}", "tokens: {impacts: [{marker: 9, side: Red, radius: 3@}]}",
        "sides: [{name: A, players: [{name: P, seat: [12@, 2@]}]}, B]",
        "entry_points: [{name: Road, at: [36@, 0]}]",
        "terrain: [{name: T, line: [[10@, 30@], [20@, 30@]]}]",
        "terrain: [{name: T, line: [[500, 300], [900, 300]], height: 2@}]",
        "terrain: [{name: T, outline: [[90@, 60@], [120@, 60@], [120@, 90@]]}]",
        "units: [{name: U, side: Red, base: {size: [2@, 1@]}}]",
        "units: [{name: U, side: Red, base: {oval: 6x4@}}]",
        "units: [{name: U, side: Red, base: {diameter: 1½@}}]",
        "units: [{name: U, side: Red, base: {diameter: 40, marker_at: [0, -1.25@]}}]",
        "units: [{name: U, side: Red, range: 24@, base: {diameter: 40}}]",
        "units: [{<<: {charge: 12@}, name: U, side: Red, base: {diameter: 40}}]"}) {
    const std::string game = "table: {size: 6x4 ft}\n" + line;
    const std::string warnings = GameWarnings(Replaced(game, "@", ""));
    EXPECT_TRUE(warnings.starts_with("g:2: ")) << line;
    EXPECT_TRUE(Says(warnings, "add the unit, like")) << line;
    EXPECT_EQ(GameWarnings(Replaced(game, "@", " mm")), "") << line;
  }
  EXPECT_TRUE(Says(GameWarnings("table: {size: [180, 120]}"), "only 180x120 mm"));
}

TEST(MissingUnits, AreNotQueriedInAnySampleOrAfterADecimalComma) {
  for (const auto& file : SampleGames()) EXPECT_EQ(GameWarnings(test::ReadWhole(file)), "") << file;
  EXPECT_EQ(GameWarnings("table: {size: 6x4 ft}\nrules: {critical_distance: 12,5 cm}"), "");
}

TEST(MissingUnits, OfOneKindAreOneWarning) {
  EXPECT_EQ(
      ActionWarnings("- place: {unit: Guns, at: [900, 200]}\n- pass: {to: Red}\n"
                     "- move: {unit: Guns, to: [36, 14]}\n- move: {unit: Guns, to: [36, 20]}"),
      "a:3: to: [36, 14] has no unit, so it is in millimetres, and in the table's very corner. "
      "If you mean inches or centimetres, add the unit, like [36 in, 14 in]. If not, add mm. "
      "The same goes for 1 more.\n");
  EXPECT_TRUE(Says(ActionWarnings("- fire: {side: Red, at: [900, 200], radius: 3}"), "only 3 mm"));
}

TEST(MissingUnits, AreQueriedOnceForAColumnWhoseHeadingHasNone) {
  const ArmyList list =
      Imported("Name,Points,Range,Charge (mm),Base\nA,1,24,12,2x1\nB,1,18,12,2x1");
  ASSERT_EQ(list.warnings.size(), 2U);
  EXPECT_TRUE(Says(list.warnings[0], "list:2: Range: 24 has no unit"));
  EXPECT_TRUE(Says(list.warnings[0], "head it 'Range (in)'"));
  EXPECT_TRUE(Says(list.warnings[1], "only 2x1 mm"));
}

}  // namespace
}  // namespace umpire::record
