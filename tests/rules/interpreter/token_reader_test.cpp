#include <gmock/gmock.h>

#include "tests/rules/interpreter/watched_table.h"

namespace umpire::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(ReadingTheBaton, StartsTheGameAtASeatAndPassesAtTheNext) {
  WatchedTable table;
  table.LayOut();
  EXPECT_THAT(table.NewSteps(), ElementsAre("place", "place", "place", "place", "place"));
  table.PutToken(kBaton, {900_mm, 600_mm});
  EXPECT_THAT(table.NewSteps(), IsEmpty());
  table.PutToken(kBaton, kBlueSeat);
  table.PutToken(kBaton, kBlueSeat + TableVector{40_mm, 0_mm});
  table.PutToken(kBaton, kRedSeat);
  EXPECT_THAT(table.NewSteps(), ElementsAre("start", "pass"));
  EXPECT_EQ(table.State().baton, PlayerId{1});
}

TEST(ReadingTheBaton, WaitsForTheWholeFirstViewBeforeItStarts) {
  WatchedTable table;
  table.PutToken(kBaton, kBlueSeat);
  table.LayOut();
  EXPECT_THAT(table.NewSteps(), ElementsAre("place", "place", "place", "place", "place", "start"));
}

TEST(ReadingTheBaton, GivesAPlayerWithNoSeatTheWholeOfHisEdge) {
  Game game = WatchedGame();
  for (Player& player : game.players) player.seat.reset();
  WatchedTable table(game);
  table.Begin();
  table.PutToken(kBaton, {1400_mm, 1150_mm});
  EXPECT_THAT(table.NewSteps(), ElementsAre("pass"));
}

TEST(ReadingTheBaton, SaysWhenItStartsAtTheWrongSeat) {
  WatchedTable table;
  table.LayOut();
  table.PutToken(kBaton, kRedSeat);
  EXPECT_THAT(table.mentions, ElementsAre(testing::HasSubstr("Blue moves first")));
}

TEST(ReadingTheBaton, AssumesAForgottenPassIfToldToAndTheLateBatonIsNoSecond) {
  Game game = WatchedGame();
  game.rules.forgotten_baton = ForgottenBaton::kAssume;
  WatchedTable table(game);
  table.Begin();
  table.Put(kFoot, {300_mm, 300_mm});
  table.Put(kGuard, {300_mm, 900_mm});
  table.PutToken(kBaton, kRedSeat);
  EXPECT_THAT(table.NewSteps(), ElementsAre("move", "pass", "move"));
  EXPECT_EQ(table.State().baton, PlayerId{1});
}

TEST(ReadingTheBaton, OnResumingPassesOnlyIfItHasMovedSince) {
  WatchedTable before;
  before.Begin();
  before.Take({.command = action::Pass{}});  // By a key: the baton itself stayed with Blue.

  WatchedTable unmoved(before.GetHistory());
  unmoved.PutToken(kBaton, kBlueSeat);
  unmoved.PutToken(kShell, {1650_mm, 600_mm});
  unmoved.LayOut();
  EXPECT_THAT(unmoved.NewSteps(), IsEmpty());

  before.Take({.command = action::Pass{}});
  WatchedTable moved(before.GetHistory());
  moved.PutToken(kBaton, kRedSeat);
  moved.LayOut();
  EXPECT_THAT(moved.NewSteps(), ElementsAre("pass"));
}

TEST(ReadingTheBaton, PassesBetweenTheTwoSidesMovesThatWereMadeUnseen) {
  WatchedTable before;
  before.Begin();
  const auto forward = [&](UnitId unit) {
    return ToTable(before.State().units[unit].poses.front().pose, {0_mm, 20_mm});
  };
  WatchedTable resumed(before.GetHistory());
  resumed.Put(kGuard, forward(kGuard));
  resumed.Put(kFoot, forward(kFoot));
  resumed.PutToken(kBaton, kRedSeat);
  resumed.See(event::FirstViewRead{});
  EXPECT_THAT(resumed.NewSteps(), ElementsAre("move", "pass", "move"));
}

TEST(ReadingCards, FixesAnEntryPointOnItsEdgeOnceTheGameHasBegun) {
  WatchedTable table;
  table.Begin();
  table.PutToken(kSouthCard, {1000_mm, 24_mm});
  EXPECT_EQ(table.GetHistory().GetGame().entry_points[{0}].at, (TablePoint{900_mm, 0_mm}));
  EXPECT_THAT(table.mentions, ElementsAre(testing::HasSubstr("South road has moved")));
}

TEST(ReadingImpacts, IsFireOnlyWhenPutDownAnewInPlay) {
  WatchedTable table;
  table.Begin();
  table.PutToken(kShell, kCarPark);
  EXPECT_THAT(table.NewSteps(), IsEmpty());
  table.PutToken(kShell, {900_mm, 600_mm});
  table.PutToken(kShell, {905_mm, 600_mm});
  EXPECT_THAT(table.NewSteps(), ElementsAre("fire"));
}

TEST(ReadingAFreeGame, StartsWithTheFirstViewUnlessAStartIsTimed) {
  Game game = WatchedGame();
  game.rules.sequence = Sequence::kFree;
  WatchedTable at_once(game);
  at_once.LayOut();
  EXPECT_EQ(at_once.State().phase, Phase::kUncontested);

  WatchedTable later(game, {{.command = action::Start{}, .time = 30_s}});
  later.LayOut();
  later.NewSteps();
  later.Put(kFoot, {300_mm, 600_mm});
  later.Wait(30_s);
  later.Put(kFoot, {300_mm, 650_mm});
  EXPECT_THAT(later.NewSteps(), ElementsAre("place", "start", "move"));
}

TEST(ReadingTypedSteps, MergesThemByTimeAndIgnoresThePackingUp) {
  WatchedTable table(WatchedGame(), {{.command = action::End{}, .time = 20_s},
                                     {.command = action::Next{}, .time = 9.5_s}});
  table.Begin();  // Until 8 s.
  table.Put(kFoot, {300_mm, 250_mm});
  table.Put(kFoot, {300_mm, 300_mm});
  table.Wait(20_s);
  table.TakeOff(kFoot);
  EXPECT_THAT(table.NewSteps(), ElementsAre("move", "next", "move", "end"));
}

}  // namespace
}  // namespace umpire::test
