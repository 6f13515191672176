// What the screen and `measure` ask of the rules.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "rules/game/play/contest.h"
#include "rules/game/play/reminders.h"
#include "rules/game/play/unit_regions.h"
#include "rules/game/queries/threats.h"
#include "rules/geometry/region.h"
#include "rules/geometry/sight.h"
#include "rules/geometry/vec.h"
#include "tests/rules/battlefield.h"

namespace umpire::test {
namespace {

constexpr UnitId kScouts{0};
constexpr UnitId kHorse{1};
constexpr UnitId kFoot{2};

double AreaOf(const Region& region) {
  const auto inside = [](const Outline& ring) {
    return std::abs(SignedArea(geometry::ToChain(ring)));
  };
  double area = 0;
  for (const Patch& patch : region) {
    area += inside(patch.outline);
    for (const Outline& hole : patch.holes) area -= inside(hole);
  }
  return area;
}

class Queries : public testing::Test {
 protected:
  Queries() {
    game.rules.critical_distance = 200_mm;
    game.units.Add(
        {.name = "Scouts", .owner = SideId{0}, .bases = {{BaseShape::kRound, 40_mm, 40_mm}}});
    game.units.Add({.name = "Horse",
                    .owner = SideId{1},
                    .range = 250_mm,
                    .bases = {{BaseShape::kOval, 40_mm, 80_mm}}});
    game.units.Add(
        {.name = "Foot", .owner = SideId{0}, .bases = {{BaseShape::kRectangle, 60_mm, 40_mm}}});
    game.entry_points.Add({.name = "Road", .at = TablePoint{900_mm, 0_mm}});
    state = InitialState(game);
  }

  void Do(const Action& action) { state = Apply(game, state, action).state; }
  UnitAt Put(UnitId unit, TablePoint at, Degrees facing = 0_deg) {
    Do(action::Place{unit, {at, facing}});
    return {unit, state.units[unit].poses};
  }

  Game game = BareGame(1800_mm, 1200_mm);
  MatchState state;
};

TEST_F(Queries, AGapToAnOvalIsToItsTrueOutline) {
  const UnitAt horse = Put(kHorse, {500_mm, 500_mm});
  EXPECT_NEAR(GapBetween(game, horse, TablePoint{500_mm, 600_mm}).length.value, 60, 1e-6);
  // 30 mm along the normal at the point (20 cos 60, 40 sin 60) of the ellipse.
  const geometry::Vec rim{510, 500 + 20 * std::sqrt(3)};
  const geometry::Vec out = rim + Normalized(geometry::Vec{20, 10 * std::sqrt(3)}) * 30;
  const Gap gap = GapBetween(game, horse, ToPoint(out));
  EXPECT_NEAR(gap.length.value, 30, 1e-6);
  EXPECT_LT(Distance(gap.span.from, ToPoint(rim)), 0.001_mm);
}

TEST_F(Queries, SidesThatFaceSquarelyAreMeasuredAtTheMiddleOfWhatTheyShare) {
  const FeatureId wall =
      game.terrain.Add({.points = {{510_mm, 600_mm}, {900_mm, 600_mm}}, .is_line = true});
  const Gap gap = GapBetween(game, Put(kFoot, {500_mm, 500_mm}), wall);
  EXPECT_NEAR(gap.length.value, 80, 1e-9);
  EXPECT_LT(Distance(gap.span.from, {520_mm, 520_mm}), 0.001_mm);
  EXPECT_LT(Distance(gap.span.to, {520_mm, 600_mm}), 0.001_mm);
}

TEST_F(Queries, AUnitInsideAFeatureHasNoGapToIt) {
  const FeatureId wood =
      game.terrain.Add({.points = {{0_mm, 0_mm}, {900_mm, 0_mm}, {0_mm, 900_mm}}});
  const UnitAt foot = Put(kFoot, {200_mm, 200_mm});
  EXPECT_EQ(GapBetween(game, foot, wood).length, 0_mm);
  EXPECT_EQ(GapBetween(game, wood, foot).length, 0_mm);
}

TEST_F(Queries, OpenGroundIsReachableToTheCriticalDistance) {
  Put(kScouts, {900_mm, 600_mm});
  EXPECT_NEAR(AreaOf(ReachableGround(game, state, kScouts)), geometry::kPi * 200 * 200, 400);
  EXPECT_TRUE(ReachableGround(game, state, kFoot).empty());
}

TEST_F(Queries, AUnitThatIsBeingAdjustedReachesFromWhereItBegan) {
  Put(kScouts, {900_mm, 600_mm});
  Do(action::Start{});
  Do(action::Move{kScouts, {{900_mm, 750_mm}}});
  const Region region = ReachableGround(game, state, kScouts);
  EXPECT_TRUE(Contains(region, {900_mm, 405_mm}));
  EXPECT_FALSE(Contains(region, {900_mm, 805_mm}));
}

TEST_F(Queries, AHedgeHidesTheGroundBehindIt) {
  geometry::Obstacle hedge;
  hedge.AddLine({{800, 700}, {1000, 700}});
  const geometry::Sight sight({&hedge}, geometry::BoundsOf(game.table));
  EXPECT_NEAR(AreaOf(sight.VisibleFrom({{900, 600}})), 1800 * 1200 - 700 * 500, 1);
}

TEST(SourceOfCriticalDistance, SaysWhichRuleGaveIt) {
  Game game = BareGame(900_mm, 600_mm);
  EXPECT_THAT(SourceOfCriticalDistance(game), testing::HasSubstr("a tenth"));
  game.units.Add({.name = "Rifles", .range = 400_mm});
  EXPECT_THAT(SourceOfCriticalDistance(game), testing::HasSubstr("range of Rifles"));
  game.rules.critical_distance = 400_mm;
  EXPECT_THAT(SourceOfCriticalDistance(game), testing::HasSubstr("game file"));
}

TEST_F(Queries, AZoneIsSplitIntoThreatenedAndSafeGround) {
  Put(kHorse, {1100_mm, 400_mm});
  const EntryZone zone = ZoneOf(game, state, {0}, {0}, false);
  EXPECT_TRUE(Contains(zone.threatened, {1100_mm, 111_mm}));
  EXPECT_TRUE(Contains(zone.safe, {1100_mm, 109_mm}));
  EXPECT_NEAR(AreaOf(zone.safe) + AreaOf(zone.threatened), 600 * 200, 1);
  EXPECT_TRUE(ZoneOf(game, state, {0}, {1}, false).threatened.empty());
}

TEST_F(Queries, ADeploymentAtItsSafePlaceIsLegal) {
  Put(kHorse, {1000_mm, 330_mm});
  Do(action::Start{});
  const Ruling ruling =
      Apply(game, state, action::Deploy{kFoot, {{1000_mm, 120_mm}, 30_deg}}).ruling;
  const Finding* threat = FindRule(ruling, Rule::kDeployUnderThreat);
  ASSERT_TRUE(threat);
  const action::Deploy safe{kFoot, {threat->safe_at->at, threat->safe_at->facing}};
  EXPECT_EQ(Apply(game, state, safe).ruling.verdict, Verdict::kLegal);
}

TEST_F(Queries, OnlyAContestedMoveMayBeContested) {
  Put(kScouts, {900_mm, 200_mm});
  Put(kHorse, {900_mm, 700_mm});
  Do(action::Start{});
  Do(action::Move{kScouts, {{900_mm, 300_mm}}});
  EXPECT_FALSE(WhoMayContest(game, state, kScouts));
  Do(action::Next{});
  Do(action::Move{kScouts, {{900_mm, 450_mm}}});
  const auto chance = WhoMayContest(game, state, kScouts);
  ASSERT_TRUE(chance);
  EXPECT_EQ(chance->by, std::vector{kHorse});
  EXPECT_EQ(chance->grounds, std::vector{ContestGround::kHalfDistance});
}

TEST_F(Queries, AFindingSpeaksInTheGamesOwnUnit) {
  game.display = DisplayUnit::kCentimetres;
  Put(kScouts, {900_mm, 300_mm});
  Put(kHorse, {900_mm, 700_mm});
  Do(action::Start{});
  const Ruling ruling = Apply(game, state, action::Move{kScouts, {{900_mm, 485_mm}}}).ruling;
  EXPECT_EQ(ruling.findings.at(0).text,
            "Scouts came 4.5 cm too close to Horse: move it back 4.5 cm.");
}

TEST_F(Queries, ADebtIsTheFirstReminder) {
  state.owed[SideId{1}] = {4};
  EXPECT_TRUE(Reminders(game, state).front().starts_with("Red owes 4 points"));
}

}  // namespace
}  // namespace umpire::test
