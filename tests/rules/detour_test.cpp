// Ways round for units of many bases, and the budget of the search.
#include <gtest/gtest.h>

#include "rules/game/queries/opposition.h"
#include "rules/movement/judge_move.h"
#include "tests/rules/battlefield.h"

namespace umpire::test {
namespace {

constexpr Base kSquareBase{BaseShape::kRectangle, 20_mm, 20_mm};

// The southern one of TwoLargeUnits is lifted, and put down with its first base at `to`.
movement::JudgedMove JudgeLargeUnit(const Battlefield& field, Pose to,
                                    Millimetres plus_minus = 0_mm, std::optional<int> budget = {}) {
  const MatchState state = OpeningState(field, Phase::kUncontested);
  const UnitPoses& from = state.units[UnitId{0}].poses;
  movement::MoveContext context = MoveContextOf(field.game, state, {0}, from);
  context.search_budget = budget.value_or(context.search_budget);
  return JudgeMove(context, {.from = from,
                             .to = ResolvePlacement(field.game, state, {0}, {to.at, to.facing}),
                             .plus_minus = plus_minus});
}

TEST(LargeUnit, ThatWheelsIntoTheCriticalDistanceHasFouled) {
  for (const auto& [base, count, files] : {std::tuple{kSquareBase, 20, 20},
                                           {kSquareBase, 200, 20},
                                           {{BaseShape::kOval, 25_mm, 50_mm}, 30, 10}}) {
    const auto judged =
        JudgeLargeUnit(TwoLargeUnits(base, count, files), {{540_mm, 1050_mm}, 10_deg});
    EXPECT_EQ(VerdictOf(judged.findings), Verdict::kIllegal) << count;
    EXPECT_TRUE(std::ranges::count(judged.findings, Rule::kCriticalDistanceStop, &Finding::rule) ==
                1)
        << count;
  }
}

// The enemy is made harmless, so that only the wood's south-west corner is in the way.
Battlefield BlockBesideTheWood() {
  Battlefield field = TwoLargeUnits(kSquareBase, 20, 5);
  field.game.units[UnitId{1}].hidden = true;
  std::get<action::Place>(field.opening.front()).placement = {{790_mm, 980_mm}};
  field.game.units[UnitId{0}].bases.resize(5);
  return field;
}

TEST(LargeUnit, FindsTheWayRoundACornerWhetherOrNotItTurns) {
  for (const Degrees turn : {0_deg, 350_deg}) {
    const auto judged = JudgeLargeUnit(BlockBesideTheWood(), {{700_mm, 1120_mm}, turn});
    EXPECT_TRUE(judged.findings.empty()) << judged.findings.front().text;
    EXPECT_GT(judged.path.size(), 2U);
    EXPECT_LT(judged.length, 200_mm);
  }
}

TEST(SearchForADetour, ThatUsesUpItsBudgetGivesACloseCallAndSaysWhy) {
  for (const Millimetres plus_minus : {0_mm, 1_mm}) {
    const auto judged = JudgeLargeUnit(BlockBesideTheWood(), {{700_mm, 1120_mm}}, plus_minus, 1);
    EXPECT_EQ(VerdictOf(judged.findings), Verdict::kClose);
    ASSERT_EQ(judged.notes.size(), 1U);
    EXPECT_EQ(judged.notes.front().rule, Rule::kSearchCutShort);
  }
}

}  // namespace
}  // namespace umpire::test
