#include <gtest/gtest.h>

#include "rules/table/gap_bound.h"
#include "session/measuring/ruler_measurement.h"
#include "tests/session/session_helpers.h"

namespace umpire::session {
namespace {

constexpr const char* kRulerGame = R"(
table: {size: [1000, 1000]}
rules: {critical_distance: 200}
entry_points: [{name: Road, at: [900, 0]}]
terrain: [{name: Wood, outline: [[600, 600], [800, 600], [800, 800], [600, 800]]}]
units:
  - {name: Foot, side: Blue, base: {size: [60, 40]}}
  - {name: Guard, side: Red, base: {size: [60, 40]}}
)";

History RulerTable(const std::string& more_actions = "") {
  return HistoryOf(kRulerGame, R"(
- place: {unit: Foot, at: [100, 100], facing: 0}
- place: {unit: Guard, at: [100, 339], facing: 180}
)" + more_actions);
}

RulerGap FootToGuard(const History& history, const std::map<BaseRef, SeenBase>& seen = {}) {
  const Situation now = SituationOf(history, {}, kSharedScreen);
  return MeasureWithRuler({now, seen}, {{{.unit = UnitId{0}}, {.unit = UnitId{1}}}}).gap.value();
}

TEST(RulerEnd, SnapsOnlyToWhatIsWithinReach) {
  const Situation now = SituationOf(RulerTable(), {}, kSharedScreen);
  const auto name_at = [&](TablePoint point, std::optional<Millimetres> reach) {
    return MeasureWithRuler({now, {}}, {{{point, reach, 1_mm}}}).ends.at(0).name;
  };
  EXPECT_EQ(name_at({134_mm, 100_mm}, 5_mm), "Foot");
  EXPECT_EQ(name_at({136_mm, 100_mm}, 5_mm), "(136, 100) mm");
  EXPECT_EQ(name_at({100_mm, 100_mm}, {}), "(100, 100) mm");
  EXPECT_EQ(name_at({896_mm, 4_mm}, 5_mm), "Road");
  EXPECT_EQ(name_at({604_mm, 700_mm}, 5_mm), "Wood");
  EXPECT_EQ(name_at({700_mm, 700_mm}, 5_mm), "(700, 700) mm") << "Only a border snaps.";
}

TEST(Ruler, GoesByWhereTheCameraSeesTheBasesAndIsCloseOnlyInsideTheirBound) {
  EXPECT_NEAR(FootToGuard(RulerTable()).length.value, 199, 1e-6);
  EXPECT_FALSE(FootToGuard(RulerTable()).close);

  const auto with_guard_at = [](Millimetres north) {
    return FootToGuard(RulerTable(), {{{UnitId{0}, 0}, {0, {{100_mm, 100_mm}, 0_deg}, 0.3_mm}},
                                      {{UnitId{1}, 0}, {0, {{100_mm, north}, 180_deg}, 0.4_mm}}});
  };
  EXPECT_NEAR(with_guard_at(340.4_mm).length.value, 200.4, 1e-6);
  EXPECT_EQ(with_guard_at(340.4_mm).plus_minus, GapBound(0.3_mm, 0.4_mm));
  EXPECT_TRUE(with_guard_at(340.4_mm).close);
  EXPECT_FALSE(with_guard_at(340.6_mm).close);
}

TEST(Ruler, InAReplayHasTheBoundOfTheRuling) {
  const History history = RulerTable(R"(
- start
- move: {unit: Foot, to: [100, 60], plus_minus_mm: 0.9}
)");
  EXPECT_NEAR(FootToGuard(history).plus_minus.value, 0.9, 1e-9);
}

TEST(Situation, ListsAFaultOnlyWhileItStands) {
  const History history = RulerTable(R"(
- start
- move: {unit: Foot, to: [400, 100]}
- move: {unit: Foot, to: [250, 100]}
)");
  const auto after = [&](std::optional<StepNumber> step) {
    return SituationOf(history, step, kSharedScreen);
  };
  EXPECT_TRUE(after(3).faults.empty());
  EXPECT_EQ(after(4).faults, std::vector<StepNumber>{4});
  EXPECT_EQ(after(4).upcoming, 5);
  EXPECT_TRUE(after({}).faults.empty());
  EXPECT_EQ(after({}).round_begins, 2);
  EXPECT_EQ(after(0).upcoming, 1);
}

}  // namespace
}  // namespace umpire::session
