// What must hold of any move on any table. RapidCheck makes the moves, and shrinks one that fails.
#include <glib.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>
#include <map>
#include <set>

#include "rules/game/play/unit_regions.h"
#include "rules/movement/sweep.h"
#include "tests/rules/battlefield.h"

namespace umpire::test {
namespace {

// Every run tries the same cases, unless RC_PARAMS names another seed.
template <typename Property>
void ExpectAlways(Property property) {
  g_setenv("RC_PARAMS", "seed=1 max_success=1500 max_discard_ratio=100", /*overwrite=*/FALSE);
  EXPECT_TRUE(rc::check(property));
}

// Unlike RapidCheck's own ranges, this one is as wide in the first cases as in the last.
int AnyFrom(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

struct Position {
  Game game;
  MatchState state;
};

// Even seeds are in the uncontested segment, and odd ones in the contested.
const Position& PositionFor(int seed) {
  static std::map<int, Position> made;
  if (!made.contains(seed)) {
    SeededRandom random(seed);
    const Battlefield field = RandomBattlefield(random, 1100_mm, 900_mm, 16, 10);
    made[seed] = {field.game,
                  OpeningState(field, seed % 2 == 0 ? Phase::kUncontested : Phase::kContested)};
  }
  return made[seed];
}

const Position& AnyPosition() { return PositionFor(AnyFrom(0, 47)); }

TablePoint AnyPointNear(TablePoint centre, Millimetres radius) {
  constexpr int kSteps = 9973;
  const Degrees bearing{360.0 * AnyFrom(0, kSteps) / kSteps};
  return ToTable({centre, bearing},
                 {.forward = radius * std::sqrt(1.0 * AnyFrom(0, kSteps) / kSteps)});
}

// A lifted move of up to 1.1 Critical Distances. Half of them turn, by up to 100 degrees.
action::Move AnyMoveIn(const MatchState& state) {
  const UnitId unit{static_cast<std::size_t>(AnyFrom(0, 13))};
  const Pose from = state.units[unit].poses.front().pose;
  const Degrees turn{AnyFrom(0, 1) == 0 ? 0.0 : AnyFrom(-100, 100)};
  return {.unit = unit, .placement = {AnyPointNear(from.at, 220_mm), from.facing + turn}};
}

// One in five is by a reserve, which is then deploying.
action::Move AnyMoveOrDeploymentIn(const Position& position) {
  action::Move move = AnyMoveIn(position.state);
  if (AnyFrom(0, 4) < 4) return move;
  const EntryId entry{static_cast<std::size_t>(AnyFrom(0, 1))};
  move.unit = {position.game.units.size() - 1};
  move.placement.at = AnyPointNear(*position.game.entry_points[entry].at, 400_mm);
  return move;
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
  ExpectAlways([&](bool mirror) {
    const Position& at = AnyPosition();
    const action::Move move = AnyMoveOrDeploymentIn(at);
    const Symmetry symmetry{mirror, at.game.table};
    const Game image = symmetry.Of(at.game);
    const Ruling ruling = Apply(at.game, at.state, move).ruling;
    const Ruling alike = Apply(image, symmetry.Of(at.state), symmetry.Of(move, ruling)).ruling;
    RC_ASSERT(FindingsInWords(image, alike) == FindingsInWords(at.game, ruling));
    for (const Finding& finding : ruling.findings) met.insert(finding.rule);
    for (const Finding& note : ruling.notes) met.insert(note.rule);
  });
  EXPECT_GE(met.size(), 12U) << "the random moves should meet most rules of M and D";
}

TEST(AnyMove, LosesAFindingWhenItEndsAtThatFindingsStop) {
  int stops = 0;
  ExpectAlways([&] {
    const Position& at = AnyPosition();
    action::Move move = AnyMoveIn(at.state);
    move.via.emplace();
    for (const Finding& finding : Apply(at.game, at.state, move).ruling.findings) {
      if (!finding.stop_at) continue;
      ++stops;
      move.placement.bases = finding.stop_poses;
      for (const Finding& left : Apply(at.game, at.state, move).ruling.findings) {
        if (left.rule == finding.rule && left.with == finding.with)
          RC_FAIL(finding.text + " Then: " + left.text);
      }
    }
  });
  EXPECT_GT(stops, 1000);
}

TEST(AnyMove, IsLegalOnceItsRemedyIsObeyed) {
  int with_several_findings = 0;
  ExpectAlways([&] {
    const Position& at = AnyPosition();
    action::Move move = AnyMoveOrDeploymentIn(at);
    move.via.emplace();
    const Ruling ruling = Apply(at.game, at.state, move).ruling;
    RC_ASSERT(ruling.remedy.has_value() == !ruling.findings.empty());
    if (!ruling.remedy || ruling.remedy->poses.empty()) return;
    with_several_findings += ruling.findings.size() > 1 ? 1 : 0;
    move.placement.bases = ruling.remedy->poses;
    RC_LOG() << ruling.remedy->text;
    RC_ASSERT(FindingsInWords(at.game, Apply(at.game, at.state, move).ruling).empty());
  });
  EXPECT_GT(with_several_findings, 200);
}

TEST(AnyDetour, IsLegalWhenItIsTypedAsWaypoints) {
  int detours = 0;
  ExpectAlways([&] {
    const Position& at = AnyPosition();
    action::Move move = AnyMoveIn(at.state);
    const Ruling lifted = Apply(at.game, at.state, move).ruling;
    if (!FindRule(lifted, Rule::kDetour)) return;
    ++detours;
    move.via = lifted.path;
    const Ruling typed = Apply(at.game, at.state, move).ruling;
    RC_ASSERT(FindingsInWords(at.game, typed).empty());
    RC_ASSERT(std::abs(typed.length->value - lifted.length->value) < 1e-6);
  });
  EXPECT_GT(detours, 20);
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
  std::map<std::pair<int, UnitId>, Region> drawn;
  ExpectAlways([&] {
    const int seed = AnyFrom(60, 71);
    const UnitId unit{static_cast<std::size_t>(AnyFrom(0, 7))};
    const Position& at = PositionFor(seed);
    if (!drawn.contains({seed, unit}))
      drawn[{seed, unit}] = ReachableGround(at.game, at.state, unit);
    const Region& region = drawn[{seed, unit}];
    // The ground is drawn at the limits themselves, which the tolerance would let a move pass.
    Game strict = at.game;
    strict.rules.tolerance = 0.2_mm;
    for (int i = 0; i < 3; ++i) {
      const TablePoint to = AnyPointNear(at.state.units[unit].poses.front().pose.at, 215_mm);
      const action::Move move{.unit = unit, .placement = {to}};
      if (Contains(region, to)) {
        ++inside;
        RC_ASSERT(FindingsInWords(strict, Apply(at.game, at.state, move).ruling).empty());
      } else if (IsClearlyOutside(region, to)) {
        ++outside;
        RC_ASSERT(!Apply(strict, at.state, move).ruling.findings.empty());
      }
    }
  });
  EXPECT_GT(inside, 500);
  EXPECT_GT(outside, 500);
}

TEST(ClosestApproach, AgreesWithLookingAtEveryTenthOfAMillimetre) {
  ExpectAlways([&] {
    const Position& at = AnyPosition();
    const action::Move move = AnyMoveIn(at.state);
    const geometry::MovingUnit body(at.game.units[move.unit].bases, at.state.units[move.unit].poses,
                                    ResolvePlacement(at.game, at.state, move.unit, move.placement));
    const geometry::Motion motion(body, {});
    const UnitId other{(move.unit.index + AnyFrom(1, 13)) % 14};
    const geometry::Obstacle shape =
        ObstacleOf(geometry::ShapesOf(at.game.units[other].bases, at.state.units[other].poses));
    double looked = geometry::kInfinity;
    for (int look = 0; look <= 2200; ++look) {
      looked = std::min(looked, shape.GapTo(motion.ShapesAt(look / 2200.0)));
    }
    RC_PRE(looked >= 0);
    RC_ASSERT(std::abs(ClosestApproach(motion, shape).gap - looked) <= 0.1);
    RC_ASSERT(FirstWithin(motion, shape, looked + 0.02).has_value());
    RC_ASSERT(!FirstWithin(motion, shape, looked - 0.1).has_value());
  });
}

}  // namespace
}  // namespace umpire::test
