// Armies, their markers, and the other defaults of the set-up.
#include <gmock/gmock.h>

#include "record/army_file.h"
#include "record/game_file.h"
#include "record/numbers.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/game_edit.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/table_edits.h"
#include "session/setup/game_checks.h"
#include "tests/support/paths.h"

namespace umpire::session {
namespace {

using testing::ElementsAre;

record::ArmyList ArmyOf(const std::string& text) {
  const test::Scratch scratch;
  return record::ImportArmyList(scratch.Write("own.army", "army: Own\n" + text), std::nullopt);
}

std::string ArmyUnits(const std::string& stem, const std::vector<int>& markers) {
  std::string text = "units:\n";
  for (const int marker : markers) {
    text += "- {name: " + stem + std::to_string(marker) +
            ", base: {size: [60, 40], mount: sabot, marker: " + std::to_string(marker) + "}}\n";
  }
  return text;
}

std::vector<int> NumbersOf(const std::set<MarkerId>& markers) {
  std::vector<int> numbers(markers.size());
  std::ranges::transform(markers, numbers.begin(), &MarkerId::value);
  return numbers;
}

TEST(ArmyFiles, KeepTheirMarkersThroughAGameOfAnotherMarkerSize) {
  Game home = Edited(NewGame(), edit::SetMarkerSize{12_mm});
  home = Edited(home, edit::SetMounts{Mount::kTabBeside});
  const test::Scratch scratch;
  const auto file = scratch.Write("blue.army", record::ArmyToYaml(home, SideId{0}, "Blue"));

  Game away = Edited(NewGame(), edit::SetMarkerSize{20_mm});
  const Muster muster =
      AddArmyList(away, SideId{1}, record::ImportArmyList(file, std::nullopt), kFirstBaseMarker);
  away = Edited(away, edit::SetMounts{Mount::kFlat});
  EXPECT_THAT(NumbersOf(muster.kept), ElementsAre(20, 21, 22));
  const Base brought = ModelOf(away).units[muster.units.front()].bases.front();
  EXPECT_EQ(brought.markers, home.units.front().bases.front().markers);
  EXPECT_EQ(brought.marker_size, 12_mm);
  EXPECT_EQ(brought.tab_error, 0.5_mm);
  EXPECT_THAT(ValidationErrors(away), testing::IsEmpty());
}

TEST(ArmyFiles, GetSparesOnlyForWhatClashesAndNoSpareTakesALaterUnitsNumber) {
  Game game = BareGame(900_mm, 900_mm);
  static_cast<void>(AddArmyList(game, SideId{0}, ArmyOf(ArmyUnits("A", {20, 21, 300})), {}));
  const Muster second = AddArmyList(game, SideId{1}, ArmyOf(ArmyUnits("B", {21, 22, 23})), {});
  EXPECT_THAT(NumbersOf(second.kept), ElementsAre(22, 23));
  EXPECT_THAT(NumbersOf(second.spares), ElementsAre(24));
  EXPECT_EQ(game.marker_family, "aruco_4x4_1000");
}

TEST(ArmyFiles, OfAnotherFamilyArePrintedAgainWhole) {
  Game game = BareGame(900_mm, 900_mm);
  const auto army = ArmyOf("markers: {family: aruco_5x5_250}\n" + ArmyUnits("A", {40, 41}));
  EXPECT_EQ(AddArmyList(game, SideId{0}, army, {}).spares.size(), 2U);
}

TEST(TypedUnits, TakeThePlaceholdersPlaceAndHaveOneMarker) {
  Game game = NewGame();
  AddTypedUnit(game, SideId{0}, "Hussars, 80x40, Cavalry, 3 bases, 4 pts");
  AddTypedUnit(game, SideId{0}, " 1st Foot ,2");
  EXPECT_THAT(NamesOf(game.units), ElementsAre("Red 1", "Red 2", "Red 3", "Hussars", "1st Foot"));
  const Unit& hussars = game.units[{3}];
  EXPECT_EQ(hussars.type, "cavalry");
  EXPECT_EQ(hussars.points, Points{4});
  ASSERT_EQ(hussars.bases.size(), 3U);
  EXPECT_EQ(hussars.bases[0].markers, (std::vector<BaseMarker>{{{20}, {0_mm, -31_mm}}}));
  EXPECT_EQ(CountMarkedBases(game), 5U);
  EXPECT_EQ(game.units[{4}].type, "infantry");
  for (const char* bad : {"", ", 4", "hussars", "Guns, 2,5", "Guns, 40x"}) {
    EXPECT_THROW(static_cast<void>(Edited(game, edit::AddTypedUnit{SideId{0}, bad})), InputError)
        << bad;
  }
}

TEST(Mounts, WriteTheirOwnHeightPlaceAndError) {
  struct Case {
    Mount mount;
    LocalPoint at;
    Millimetres height, error;
  };
  for (const Case& c : {Case{Mount::kSabot, {0_mm, -31_mm}, 0.3_mm, 0.3_mm},
                        {Mount::kTabBeside, {41_mm, 0_mm}, 0.3_mm, 0.5_mm},
                        {Mount::kFlat, {-18_mm, -8_mm}, 3.2_mm, 0.7_mm}}) {
    const Game game =
        record::ParseGame(record::GameToYaml(Edited(NewGame(), edit::SetMounts{c.mount})), "game");
    EXPECT_EQ(game.units.front().bases[0].markers[0].at, c.at);
    EXPECT_EQ(game.units.front().bases[0].height, c.height);
    EXPECT_EQ(game.tab_error, c.error);
  }
}

TEST(Inches, GiveRoundDefaultsAndLeaveWhatWasTyped) {
  Game game = NewGame();
  game.rules.tidy = 7_mm;
  const Game inches = Edited(game, edit::SetDisplay{DisplayUnit::kInches});
  EXPECT_EQ(FormatLength(inches.rules.deployment_reach, inches.display), "12 in");
  EXPECT_EQ(FormatLength(inches.tokens.impacts[0].radius, inches.display), "2½ in");
  EXPECT_EQ(inches.rules.tidy, 7_mm);
  EXPECT_EQ(Edited(inches, edit::SetDisplay{DisplayUnit::kMillimetres}), game);
}

TEST(Rivers, AreWidenedFromTheirMiddleAndCutAtTheTablesEdge) {
  const Table table{.width = 900_mm, .depth = 600_mm};
  const Outline river = Widened(table, {{0_mm, 300_mm}, {400_mm, 300_mm}, {400_mm, 600_mm}}, 50_mm);
  EXPECT_TRUE(IsValidOutline(river, false));
  EXPECT_TRUE(Encloses(river, {200_mm, 323_mm}));
  EXPECT_FALSE(Encloses(river, {200_mm, 329_mm}));
  EXPECT_EQ(std::ranges::min(river, {}, &TablePoint::x).x, 0_mm);
}

}  // namespace
}  // namespace umpire::session
