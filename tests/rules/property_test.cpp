// What must hold of any move on any table.
#include <gtest/gtest.h>

#include <set>

#include "rules/game/play/ground.h"
#include "rules/geometry/region.h"
#include "rules/movement/sweep.h"
#include "tests/rules/battlefield.h"

namespace umpire::test {
namespace {

Battlefield SmallField(Luck& luck) { return RandomBattlefield(luck, 1100_mm, 900_mm, 16, 10); }
Phase SegmentFor(std::uint64_t seed) {
  return seed % 2 == 0 ? Phase::kUncontested : Phase::kContested;
}

std::string FindingsInWords(const Game& game, const Ruling& ruling) {
  std::set<std::string> findings;
  for (const Finding& finding : ruling.findings) {
    findings.insert(std::string(NameOf(finding.rule)) + " " +
                    (finding.with ? SubjectName(game, *finding.with) : ""));
  }
  std::string words;
  for (const std::string& finding : findings) words += finding + "; ";
  return words;
}

// The whole table, turned a quarter to the left or mirrored from east to west.
struct Symmetry {
  bool mirror;
  Table table;

  [[nodiscard]] TablePoint Of(TablePoint at) const {
    return mirror ? TablePoint{table.width - at.x, at.y} : TablePoint{table.depth - at.y, at.x};
  }
  [[nodiscard]] Pose Of(Pose pose) const {
    return {Of(pose.at), Bearing(mirror ? -pose.facing : pose.facing - 90_deg)};
  }
  [[nodiscard]] Game Of(Game game) const {
    if (!mirror) std::swap(game.table.width, game.table.depth);
    for (Feature& feature : game.terrain) {
      for (TablePoint& point : feature.points) point = Of(point);
    }
    for (EntryPoint& entry : game.entry_points) entry.at = Of(*entry.at);
    return game;
  }
  [[nodiscard]] MatchState Of(MatchState state) const {
    for (UnitState& unit : state.units) {
      for (PlacedBase& placed : unit.poses) placed.pose = Of(placed.pose);
    }
    return state;
  }
  [[nodiscard]] action::Move Of(action::Move move, const Ruling& ruling) const {
    for (const Pose pose : ruling.poses) move.placement.bases.push_back(Of(pose));
    return move;
  }
};

TEST(AnyMove, IsJudgedAlikeOnATurnedOrMirroredTable) {
  std::set<Rule> met;
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    Luck luck(seed);
    const Battlefield field = SmallField(luck);
    const MatchState state = OpeningState(field, SegmentFor(seed));
    const Symmetry symmetry{seed % 4 < 2, field.game.table};
    const Game image = symmetry.Of(field.game);
    for (int i = 0; i < 100; ++i) {
      action::Move move = RandomMove(luck, state);
      if (i % 5 == 0) {  // A reserve that moves is deploying.
        move.unit = {field.game.units.size() - 1};
        move.placement.at = luck.Near(*field.game.entry_points[EntryId{luck.Below(2)}].at, 400_mm);
      }
      const Ruling ruling = Apply(field.game, state, move).ruling;
      const Ruling alike = Apply(image, symmetry.Of(state), symmetry.Of(move, ruling)).ruling;
      EXPECT_EQ(FindingsInWords(image, alike), FindingsInWords(field.game, ruling))
          << "seed " << seed << ", move " << i;
      for (const Finding& finding : ruling.findings) met.insert(finding.rule);
      for (const Finding& note : ruling.notes) met.insert(note.rule);
    }
  }
  EXPECT_GE(met.size(), 12U) << "the random moves should meet most rules of M and D";
}

TEST(AnyMove, LosesAFindingWhenItEndsAtThatFindingsStop) {
  int stops = 0;
  for (std::uint64_t seed = 20; seed < 36; ++seed) {
    Luck luck(seed);
    const Battlefield field = SmallField(luck);
    const MatchState state = OpeningState(field, SegmentFor(seed));
    for (int i = 0; i < 100; ++i) {
      action::Move move = RandomMove(luck, state);
      move.via.emplace();
      for (const Finding& finding : Apply(field.game, state, move).ruling.findings) {
        if (!finding.stop_at) continue;
        ++stops;
        action::Move shorter = move;
        shorter.placement.bases = finding.stop_poses;
        for (const Finding& left : Apply(field.game, state, shorter).ruling.findings) {
          EXPECT_FALSE(left.rule == finding.rule && left.with == finding.with)
              << "seed " << seed << ", move " << i << ": " << finding.text
              << " Then: " << left.text;
        }
      }
    }
  }
  EXPECT_GT(stops, 1000);
}

TEST(AnyDetour, IsLegalWhenItIsTypedAsWaypoints) {
  int detours = 0;
  for (std::uint64_t seed = 40; seed < 56; ++seed) {
    Luck luck(seed);
    const Battlefield field = SmallField(luck);
    const MatchState state = OpeningState(field, SegmentFor(seed));
    for (int i = 0; i < 150; ++i) {
      action::Move move = RandomMove(luck, state);
      const Ruling lifted = Apply(field.game, state, move).ruling;
      if (!FindRule(lifted, Rule::kDetour)) continue;
      ++detours;
      move.via = lifted.path;
      const Ruling typed = Apply(field.game, state, move).ruling;
      EXPECT_EQ(FindingsInWords(field.game, typed), "") << "seed " << seed << ", move " << i;
      EXPECT_NEAR(typed.length->value, lifted.length->value, 1e-6);
    }
  }
  EXPECT_GT(detours, 30);
}

bool IsClearlyOutside(const Region& region, TablePoint point) {
  for (int bearing = 0; bearing < 360; bearing += 20) {
    for (const Millimetres radius : {2_mm, 5_mm}) {
      const TablePoint near = ToTable({point, {1.0 * bearing}}, {.forward = radius});
      if (Contains(region, near)) return false;
    }
  }
  return true;
}

TEST(ReachableGround, HoldsOnlyLegalPlacesAndLeavesNoneWellOutside) {
  int inside = 0;
  int outside = 0;
  int left_out = 0;
  for (std::uint64_t seed = 60; seed < 72; ++seed) {
    Luck luck(seed);
    const Battlefield field = SmallField(luck);
    const MatchState state = OpeningState(field, SegmentFor(seed));
    // The ground is drawn at the limits themselves, which the tolerance would let a move pass.
    Game strict = field.game;
    strict.rules.tolerance = 0.2_mm;
    for (UnitId unit; unit.index < 8; ++unit.index) {
      const Region region = ReachableGround(field.game, state, unit);
      for (int i = 0; i < 40; ++i) {
        const TablePoint to = luck.Near(state.units[unit].poses.front().pose.at, 215_mm);
        const action::Move move{.unit = unit, .placement = {to}};
        SCOPED_TRACE(testing::Message()
                     << "seed " << seed << ", unit " << unit.index << ", point " << i);
        if (Contains(region, to)) {
          ++inside;
          EXPECT_EQ(FindingsInWords(strict, Apply(field.game, state, move).ruling), "");
        } else if (IsClearlyOutside(region, to)) {
          ++outside;
          const Ruling ruling = Apply(strict, state, move).ruling;
          if (ruling.verdict == Verdict::kIllegal) continue;
          // The one kind of lawful place that is not drawn: see docs/rules.md.
          ++left_out;
          EXPECT_TRUE(FindRule(ruling, Rule::kDetour));
          EXPECT_EQ(SegmentFor(seed), Phase::kUncontested);
        }
      }
    }
  }
  EXPECT_GT(inside, 500);
  EXPECT_GT(outside, 500);
  EXPECT_LE(left_out, 2);
}

TEST(ClosestApproach, AgreesWithLookingAtEveryTenthOfAMillimetre) {
  Luck luck(80);
  const Battlefield field = SmallField(luck);
  const MatchState state = OpeningState(field, Phase::kUncontested);
  for (std::size_t i = 0; i < 60; ++i) {
    const action::Move move = RandomMove(luck, state);
    const geometry::MovingUnit body(field.game.units[move.unit].bases, state.units[move.unit].poses,
                                    Resolve(field.game, state, move.unit, move.placement));
    const geometry::Motion motion(body, {});
    const UnitId other{(move.unit.index + 1 + i % 13) % 14};
    const geometry::Obstacle shape =
        ObstacleOf(geometry::ShapesOf(field.game.units[other].bases, state.units[other].poses));
    double looked = geometry::kInfinity;
    for (int look = 0; look <= 2200; ++look) {
      looked = std::min(looked, shape.GapTo(motion.ShapesAt(look / 2200.0)));
    }
    if (looked < 0) continue;
    EXPECT_NEAR(ClosestApproach(motion, shape).gap, looked, 0.1) << i;
    EXPECT_TRUE(FirstWithin(motion, shape, looked + 0.02)) << i;
    EXPECT_FALSE(FirstWithin(motion, shape, looked - 0.1)) << i;
  }
}

}  // namespace
}  // namespace umpire::test
