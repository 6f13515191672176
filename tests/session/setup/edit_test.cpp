#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "record/game_file.h"
#include "rules/game/model/action.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/edit_history.h"
#include "session/setup/edit/game_edit.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/march_edits.h"
#include "session/setup/edit/marker_allocation.h"
#include "session/setup/edit/side_edits.h"
#include "session/setup/edit/table_edits.h"
#include "session/setup/game_checks.h"
#include "tests/support/paths.h"

namespace umpire::session {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr SideId kBlue{0}, kRed{1};

BaseMarker& FirstMarker(Game& game, UnitId unit) { return game.units[unit].bases[0].markers.at(0); }

TEST(NewGame, CanBePlayedWithACameraAsItIs) {
  const Game game = NewGame();
  EXPECT_THAT(ValidationErrors(game), IsEmpty());
  EXPECT_THAT(PlayabilityWarnings(game, true), IsEmpty());
  EXPECT_EQ(record::ParseGame(record::GameToYaml(game), "game"), game);
}

TEST(Markers, PassOverAnchorsTokensAndCards) {
  Game game = BareGame(900_mm, 900_mm);
  game.table.anchors = {{.marker = {20}}};
  game.tokens = {.baton = MarkerId{21}, .impacts = {{{22}, kBlue, 60_mm}}};
  game.entry_points.Add({.name = "Ford", .marker = MarkerId{23}});
  EXPECT_EQ(FirstMarker(game, AddUnit(game, kBlue)).id, MarkerId{24});
}

TEST(Markers, AreUsedAgainOnceFreeAndNoOtherChanges) {
  Game game = NewGame();
  RemoveUnit(game, {1});
  EXPECT_EQ(FirstMarker(game, {1}).id, MarkerId{22});
  EXPECT_EQ(FirstMarker(game, AddUnit(game, kRed)).id, MarkerId{21});
}

TEST(Markers, FillTheFamilyAndThenMoveToTheLargestOfItsKind) {
  Game game = BareGame(900_mm, 900_mm);
  game.marker_family = "aruco_5x5_50";
  for (int i = 0; i < 30; ++i) AddUnit(game, kBlue);
  EXPECT_EQ(game.marker_family, "aruco_5x5_50");
  EXPECT_EQ(FirstMarker(game, AddUnit(game, kBlue)).id, MarkerId{50});
  EXPECT_EQ(game.marker_family, "aruco_5x5_1000");
  EXPECT_THAT(ValidationErrors(game), IsEmpty());
}

TEST(Markers, RunOutWithoutClashing) {
  Game game = BareGame(900_mm, 900_mm);
  game.marker_family = "apriltag_16h5";
  for (int i = 0; i < 23; ++i) AddUnit(game, kBlue);
  EXPECT_THAT(game.units.back().bases[0].markers, IsEmpty());
  EXPECT_THAT(ValidationErrors(game), IsEmpty());
  EXPECT_THAT(PlayabilityWarnings(game, true), testing::Contains(HasSubstr("no marker")));
}

TEST(Markers, ANumberThatIsTakenOrOutOfRangeIsRefused) {
  Game game = NewGame();
  MarkerId& marker = FirstMarker(game, {0}).id;
  for (const int number : {3, 8, 9, 21, -1, 250}) {
    EXPECT_THROW(RenumberMarker(game, marker, {number}), InputError) << number;
  }
  EXPECT_EQ(marker, MarkerId{20});
  RenumberMarker(game, marker, {249});
  EXPECT_EQ(marker, MarkerId{249});
}

TEST(Tabs, FollowTheirBaseAndMarkerSizeUnlessPlacedByHand) {
  Game game = NewGame();
  EXPECT_EQ(FirstMarker(game, {0}).at, (LocalPoint{0_mm, -31_mm}));
  FirstMarker(game, {1}).at = {5_mm, 0_mm};
  SetMarkerLayout(game, {{0}, 0}, MarkerLayout::kTabsAtBothEnds);
  SetMarkerSize(game, 20_mm);
  EXPECT_EQ(FirstMarker(game, {0}).at, (LocalPoint{0_mm, -34_mm}));
  for (Unit& unit : game.units) ResizeBase(game, unit.bases[0], record::ParseBase("40x20"));
  EXPECT_EQ(FirstMarker(game, {0}).at, (LocalPoint{0_mm, -24_mm}));
  EXPECT_EQ(game.units[{0}].bases[0].markers[1].at, (LocalPoint{0_mm, 24_mm}));
  EXPECT_EQ(FirstMarker(game, {1}).at, (LocalPoint{5_mm, 0_mm}));
}

TEST(Kit, ServesUntilAMarkerIsAddedOrResized) {
  const Game printed = NewGame();
  Game fewer = printed, more = printed, larger = printed;
  RemoveUnit(fewer, {0});
  AddUnit(more, kBlue);
  SetMarkerSize(larger, 20_mm);
  EXPECT_TRUE(PrintedKitSuffices(printed, fewer));
  EXPECT_FALSE(PrintedKitSuffices(printed, more));
  EXPECT_FALSE(PrintedKitSuffices(printed, larger));
}

TEST(BasePresets, ReadBackFromTheirDescriptions) {
  for (const Base& preset : BasePresets())
    EXPECT_EQ(record::ParseBase(DescribeBase(preset)), preset);
}

TEST(ArmyLists, ReplaceOnlyUntouchedStandIns) {
  const Base plain = BasePresets().front();
  const record::ArmyList list{.units = {{.name = "Guard", .bases = {plain}}}};
  Game game = NewGame();
  game.units[{3}].points = {5};
  EXPECT_THAT(AddArmyList(game, kBlue, list, kFirstBaseMarker).warnings, IsEmpty());
  EXPECT_THAT(AddArmyList(game, kRed, list, kFirstBaseMarker).warnings,
              ElementsAre(HasSubstr("'Guard 2'")));
  EXPECT_THAT(NamesOf(game.units), ElementsAre("Red 1", "Red 2", "Red 3", "Guard", "Guard 2"));
  EXPECT_THAT(ValidationErrors(game), IsEmpty());
}

TEST(ArmyLists, KeepTheirOwnMarkersWhereThoseAreFree) {
  const Base plain = BasePresets().front();
  Base free = plain, taken = plain;
  free.markers = {{{20}}};
  taken.markers = {{{8}}};
  Game game = NewGame();
  const record::ArmyList list{.units = {{.name = "A", .bases = {plain}},
                                        {.name = "B", .bases = {free}},
                                        {.name = "C", .bases = {taken}}}};
  EXPECT_THAT(AddArmyList(game, kBlue, list, kFirstBaseMarker).warnings,
              ElementsAre(HasSubstr("Marker 8")));
  EXPECT_EQ(FirstMarker(game, *FindNamed(game.units, "B")).id, MarkerId{20});
  EXPECT_EQ(FirstMarker(game, *FindNamed(game.units, "C")).id, MarkerId{21});
}

TEST(Names, AreRefusedWhenEmptyOrAnothers) {
  const std::vector<std::string> taken{"Guard", "Hussars"};
  EXPECT_EQ(CheckedName(" GUARD ", "Guard", taken), "GUARD");
  EXPECT_THROW(static_cast<void>(CheckedName("hussars", "Guard", taken)), InputError);
  EXPECT_THROW(static_cast<void>(CheckedName("  ", "Guard", taken)), InputError);
}

TEST(Sides, TakeTheirPlayerAndNumberedUnitsIntoANewName) {
  Game game = NewGame();
  game.units[{1}].name = "Blue Devils";
  RenameOwner(game, kBlue, "France");
  EXPECT_THAT(NamesOf(game.players), ElementsAre("France", "Red"));
  EXPECT_THAT(NamesOf(game.units),
              ElementsAre("France 1", "Blue Devils", "France 3", "Red 1", "Red 2", "Red 3"));
}

TEST(Sides, SwapEdgesWithTheirSeatsAndRoads) {
  const Game before = NewGame();
  Game game = before;
  SetEdge(game, kBlue, Edge::kNorth);
  EXPECT_EQ(game.sides[kRed].edge, Edge::kSouth);
  EXPECT_EQ(game.players[{0}].seat, before.players[{1}].seat);
  // The middle of an edge of 1829 mm is rounded, and its mirror image rounds the other way.
  EXPECT_LE(Distance(*game.entry_points[{1}].at, *before.entry_points[{0}].at), 1_mm);
}

TEST(Players, CannotReportInALoopAndASuperiorLosesTheFirstMove) {
  Game game = NewGame();
  game.rules.first_player = PlayerId{0};
  const PlayerId second = AddPlayer(game, kBlue), third = AddPlayer(game, kBlue);
  SetSuperior(game, second, PlayerId{0});
  SetSuperior(game, third, second);
  EXPECT_THAT(PossibleSuperiors(game, {0}), IsEmpty());
  EXPECT_THAT(PossibleSuperiors(game, third), ElementsAre(PlayerId{0}, second));
  EXPECT_EQ(game.rules.first_player, std::nullopt);
  EXPECT_GT(Distance(*game.players[second].seat, *game.players[third].seat), 300_mm);
}

TEST(TableSize, KeepsSeatsAndRoadsAtTheirEdgesAndStretchesTerrain) {
  Game game = NewGame();
  ResizeTable(game, {1000_mm, 1000_mm});
  game.terrain.Add(
      {.name = "Wall", .points = {{100_mm, 100_mm}, {500_mm, 200_mm}}, .is_line = true});
  ResizeTable(game, {2000_mm, 1500_mm});
  EXPECT_EQ(game.players[{1}].seat, (TablePoint{750_mm, 1455_mm}));
  EXPECT_EQ(game.entry_points[{1}].at, (TablePoint{1000_mm, 1500_mm}));
  EXPECT_EQ(game.terrain[{0}].points[1], (TablePoint{1000_mm, 300_mm}));
}

TEST(Outlines, MustNotCrossThemselves) {
  const Outline bow{{0_mm, 0_mm}, {90_mm, 90_mm}, {90_mm, 0_mm}, {0_mm, 80_mm}};
  EXPECT_FALSE(IsValidOutline(bow, false));
  EXPECT_TRUE(IsValidOutline({bow[0], bow[2], bow[1], bow[3]}, false));
}

TEST(March, StartsLawfulAndKeepsOneGuardToEachStartHex) {
  Game game = NewGame();
  StartMarch(game);
  EXPECT_EQ(game.march.counters.size(), 6U);
  EXPECT_THAT(PlayabilityWarnings(game, false), IsEmpty());
  SetStart(game, {1}, game.march.counters[{0}].start);
  EXPECT_FALSE(game.march.counters[{1}].guard);
  RemoveCounter(game, {0});
  EXPECT_TRUE(game.march.counters[{0}].guard);
  EXPECT_THAT(PlayabilityWarnings(game, false), IsEmpty());
  AddCounter(game, kRed);
  EXPECT_THAT(PlayabilityWarnings(game, false), ElementsAre(HasSubstr("dumm")));
}

TEST(March, IsRefusedForASideWithNoUnitsAndChangesNothing) {
  Game game = NewGame();
  game.units.resize(3);
  const Game before = game;
  EXPECT_THROW(StartMarch(game), InputError);
  EXPECT_EQ(game, before);
}

TEST(EditHistory, UndoesAndRedoesEachCommit) {
  EditHistory history(NewGame());
  const auto make = [&](const GameEdit& change) {
    history.Change(Edited(*history.Current(), change));
  };
  make(edit::Set<&Game::title>{"E"});
  make(edit::Set<&Game::title>{"Elm"});
  history.Commit();
  make(edit::Remove<Unit>{{0}});
  history.Undo();
  EXPECT_EQ(history.Current()->units.size(), 6U);
  history.Undo();
  EXPECT_EQ(*history.Current(), NewGame());
  EXPECT_FALSE(history.CanUndo());
  history.Redo();
  EXPECT_EQ(history.Current()->title, "Elm");
  make(edit::Set<&Game::title>{"Oak"});
  history.Redo();
  EXPECT_EQ(history.Current()->title, "Oak");
  EXPECT_EQ(history.Current()->units.size(), 6U);
}

TEST(MarkerLayouts, EachReadsBackAndKeepsTheFirstNumber) {
  using enum MarkerLayout;
  Game game = NewGame();
  for (const MarkerLayout layout :
       {kFlat, kSabot, kTabBeside, kTabsAtBothEnds, kTabBehind, kNone, kTabsAtBothEnds}) {
    SetMarkerLayout(game, {{0}, 0}, layout);
    EXPECT_EQ(MarkerLayoutOf(game, game.units[{0}].bases[0]), layout);
    EXPECT_THAT(ValidationErrors(game), IsEmpty());
  }
  EXPECT_EQ(FirstMarker(game, {0}).id, MarkerId{20});
}

// Makes one of the changes that the pages offer, where they would offer it.
void EditAtRandom(Game& game, std::mt19937& random) {
  const auto any = [&](const auto& items) { return items[random() % items.size()]; };
  const SideId side = any(game.sides.Ids());
  const PlayerId player = any(PlayersOf(game, side));
  const UnitId unit = any(UnitsOf(game, side));
  const EntryId entry = any(game.entry_points.Ids());
  const std::vector<std::function<void()>> edits{
      [&] { AddUnit(game, any(OwnersOf(game))); },
      [&] { UnitsOf(game, side).size() > 1 ? RemoveUnit(game, unit) : void(); },
      [&] { SetBaseCount(game, unit, 1 + random() % 4); },
      [&] { game.units[unit].player = player; },
      [&] { game.units[unit].arrives = PlannedArrival{entry}; },
      [&] { AddPlayer(game, side); },
      [&] { PlayersOf(game, side).size() > 1 ? RemovePlayer(game, player) : void(); },
      [&] {
        const std::vector<PlayerId> above = PossibleSuperiors(game, player);
        if (!above.empty()) SetSuperior(game, player, any(above));
      },
      [&] { game.rules.first_player = any(BatonPlayers(game)); },
      [&] { SetEdge(game, side, static_cast<Edge>(random() % 4)); },
      [&] { SetNeutralCount(game, (game.neutrals.size() + 1) % 3); },
      [&] { game.neutrals.empty() ? void() : SetRoad(game, any(game.neutrals.Ids()), entry); },
      [&] { AddEntryPoint(game); },
      [&] {
        if (game.entry_points.size() > 1 && WhyNotRemovable(game, entry).empty()) {
          RemoveEntryPoint(game, entry);
        }
      },
      [&] { game.entry_points[entry].at = SnapToEdge(game.table, {-5_mm, 9000_mm}); },
      [&] { ResizeTable(game, {300.5_mm + 90_mm * int(random() % 20), 900_mm}); },
      [&] { game.march.counters.empty() ? StartMarch(game) : void(AddCounter(game, side)); },
      [&] { PutInCounter(game, unit, std::nullopt); },
      [&] {
        if (!game.march.counters.empty()) RemoveCounter(game, any(game.march.counters.Ids()));
      }};
  any(edits)();
}

TEST(Edits, InAnyOrderLeaveAGameThatCanBeSaved) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    std::mt19937 random(seed);
    EditHistory history(seed % 2 == 0
                            ? NewGame()
                            : record::ReadGame(test::SourcePath("samples/elm-ford/game.yaml")));
    for (int step = 0; step < 80; ++step) {
      Game game = *history.Current();
      EditAtRandom(game, random);
      history.Change(game);
      history.Commit();
      ASSERT_THAT(ValidationErrors(*history.Current()), IsEmpty())
          << "seed " << seed << ", step " << step;
    }
  }
}

}  // namespace
}  // namespace umpire::session
