#include <gtest/gtest.h>

#include "overlay/match/table/ruler_measurement.h"
#include "record/actions_file.h"
#include "record/game_file.h"

namespace umpire::overlay {
namespace {

std::shared_ptr<const History> RulerTable(const std::string& more_actions = "") {
  auto history = std::make_shared<History>(record::ParseGame(R"(
table: {size: [1000, 1000]}
rules: {critical_distance: 200}
entry_points: [{name: Road, at: [900, 0]}]
terrain: [{name: Wood, outline: [[600, 600], [800, 600], [800, 800], [600, 800]]}]
units:
  - {name: Foot, side: Blue, base: {size: [60, 40]}}
  - {name: Guard, side: Red, base: {size: [60, 40]}}
)",
                                                             "game"));
  const std::string actions = R"(
- place: {unit: Foot, at: [100, 100], facing: 0}
- place: {unit: Guard, at: [100, 339], facing: 180}
)" + more_actions;
  for (const record::TypedStep& typed : record::ParseActions(actions, "", history->GetGame())) {
    history->Append(typed.step, [] { return 1; });
  }
  return history;
}

TEST(RulerEnd, SnapsOnlyToWhatIsWithinReach) {
  const Situation now(RulerTable(), {});
  const auto name_at = [&](TablePoint point, Millimetres reach) {
    return SnapEnd(now, {}, point, reach, 1_mm).name;
  };
  EXPECT_EQ(name_at({134_mm, 100_mm}, 5_mm), "Foot");
  EXPECT_EQ(name_at({136_mm, 100_mm}, 5_mm), "(136, 100) mm");
  EXPECT_EQ(name_at({100_mm, 100_mm}, -1_mm), "(100, 100) mm");
  EXPECT_EQ(name_at({896_mm, 4_mm}, 5_mm), "Road");
  EXPECT_EQ(name_at({604_mm, 700_mm}, 5_mm), "Wood");
  EXPECT_EQ(name_at({700_mm, 700_mm}, 5_mm), "(700, 700) mm") << "Only a border snaps.";
}

TEST(RulerReading, GoesByWhereTheCameraSeesTheBasesAndIsCloseInsideTheirBounds) {
  const Situation now(RulerTable(), {});
  const auto read = [&](const session::SessionView& view) {
    return ReadRuler(now.game, EndOnUnit(now, view, {0}), EndOnUnit(now, view, {1}), 200_mm);
  };
  session::SessionView view;
  EXPECT_NEAR(read(view).length.value, 199, 1e-6);
  EXPECT_EQ(read(view).limit->within, vision::Within::kYes);

  view.seen[{UnitId{0}, 0}] = {0, {{100_mm, 100_mm}, 0_deg}, 0.3_mm};
  view.seen[{UnitId{1}, 0}] = {0, {{100_mm, 340.5_mm}, 180_deg}, 0.4_mm};
  EXPECT_NEAR(read(view).length.value, 200.5, 1e-6);
  EXPECT_NEAR(read(view).plus_minus.value, 0.7, 1e-6);
  EXPECT_EQ(read(view).limit->within, vision::Within::kClose);
}

TEST(Situation, ListsAFaultOnlyWhileItStands) {
  const auto history = RulerTable(R"(
- start
- move: {unit: Foot, to: [400, 100]}
- move: {unit: Foot, to: [250, 100]}
)");
  EXPECT_TRUE(Situation(history, 3).faults.empty());
  EXPECT_EQ(Situation(history, 4).faults, std::vector<StepNumber>{4});
  EXPECT_EQ(Situation(history, 4).upcoming, 5);
  EXPECT_TRUE(Situation(history, {}).faults.empty());
  EXPECT_EQ(Situation(history, {}).round_begins, 2);
  EXPECT_EQ(Situation(history, 0).upcoming, 1);
}

}  // namespace
}  // namespace umpire::overlay
