#include <gtest/gtest.h>

#include <set>

#include "record/game_file.h"
#include "rules/game/march/counters.h"
#include "rules/game/march/layout.h"
#include "rules/vocabulary/input_error.h"
#include "tests/rules/march_race.h"

namespace umpire::test {
namespace {

bool AreNeighbours(HexPlace a, HexPlace b) {
  return std::abs(a.q - b.q) + std::abs(a.r - b.r) + std::abs(a.q + a.r - b.q - b.r) == 2;
}

void ExpectADrawableBoard(const Game& game) {
  const BoardLayout layout = LayOutBoard(game);
  std::set<HexPlace> places(layout.hexes.begin(), layout.hexes.end());
  EXPECT_EQ(places.size(), game.march.hexes.size());
  for (const auto& entry : layout.entries) EXPECT_TRUE(entry && places.insert(*entry).second);
  for (const Route& route : game.march.routes) {
    for (std::size_t i = 1; i < route.hexes.size(); ++i) {
      EXPECT_TRUE(AreNeighbours(layout.hexes[route.hexes[i - 1]], layout.hexes[route.hexes[i]]))
          << game.march.hexes[route.hexes[i]].name;
    }
  }
}

TEST(StandardBoard, IsDrawable) { ExpectADrawableBoard(StandardMarch()); }

TEST(StandardBoard, FavoursNeitherSide) {
  // A fair split of about 1200 decided races has a standard deviation of 1.5 points in 100.
  const RaceTally tally = Race(2000, Plan::kAtRandom);
  const auto share = [](const std::array<int, 2>& of) { return 1.0 * of[0] / (of[0] + of[1]); };
  EXPECT_NEAR(share(tally.first), 0.5, 0.04);
  EXPECT_NEAR(share(tally.units_arrived), 0.5, 0.02);
}

// Counters that engage block their road for good, so a side that sends nobody home may never
// arrive.
TEST(StandardBoard, BringsAboutContactWhenEachSideMakesForItsOwnEntryPoint) {
  EXPECT_GT(Race(2000, Plan::kCentreForHome).contacts, 1900);
}

TEST(StandardBoard, LeadsFromEveryStartToEveryEntryPointEvenUnseen) {
  Game game = StandardMarch();
  for (EntryPoint& entry : game.entry_points) entry.at.reset();
  game.entry_points.Add({.name = "Lane", .side = SideId{0}});
  std::set<std::pair<HexId, EntryId>> joined;
  for (const Route& route : StandardBoard(game).routes)
    joined.emplace(route.hexes.front(), route.to);
  EXPECT_EQ(joined.size(), 6U * 5U);
}

TEST(StandardBoard, NeedsAnEntryPoint) {
  EXPECT_THROW(static_cast<void>(StandardBoard(BareGame(900_mm, 600_mm))), InputError);
}

TEST(BoardLayout, JoinsRoadsThatForkMergeAndMeet) {
  ExpectADrawableBoard(record::ParseGame(R"(
table: {size: [1800, 1200]}
entry_points: [{name: East, at: [1800, 600]}, {name: West, at: [0, 600]}]
units: [{name: Foot, side: Blue, base: {diameter: 40}}]
march:
  routes:
    - {side: Blue, hexes: [B1, b2, x1, x2, x3, x4, b7, b8], to: East}
    - {side: Blue, hexes: [B1, b2, y1, y2, y3, y4, y5, y6, b8], to: East}
    - {side: Red, hexes: [R1, r2, x4, x3, x2, r7, r8], to: West}
  counters: [{name: Van, side: Blue, start: B1, guard: true, destination: East, units: [Foot]}]
)",
                                         "test"));
}

TEST(PublicFace, GivesNothingAwayUntilTheCounterIsDeclared) {
  const Game game = StandardMarch();
  MatchState state = InitialState(game);
  EXPECT_EQ(PublicFace(game, state, {7}).label, "Red 2");
  EXPECT_EQ(PublicFace(game, state, {7}).contents, "");
  EXPECT_EQ(Apply(game, state, action::March{}).ruling.summary.find("main"), std::string::npos);
  state.counters[CounterId{7}].declared = true;
  EXPECT_EQ(PublicFace(game, state, {7}).contents, "3 infantry");
}

TEST(SteeringChoices, HoldAGuardToItsDestination) {
  Game game = StandardMarch();
  game.march.counters[CounterId{0}].destination = EntryId{3};
  const MatchState state = InitialState(game);
  EXPECT_EQ(SteeringChoices(game, state, {0}), std::vector{EntryId{3}});
  EXPECT_EQ(SteeringChoices(game, state, {1}), game.entry_points.Ids());
}

}  // namespace
}  // namespace umpire::test
