#include <gmock/gmock.h>

#include "record/game_file.h"
#include "tests/rules/interpreter/watched_table.h"

namespace umpire::test {
namespace {

class WatchedSquad : public testing::Test {
 protected:
  static constexpr UnitId kSquad{0};

  void SetUp() override {
    table_.PutBases(kSquad, {{0, {100_mm, 100_mm}}, {1, {160_mm, 100_mm}}});
    table_.PutToken(MarkerId{30}, {130_mm, 330_mm});
    table_.See(event::FirstViewRead{});
    static_cast<void>(table_.NewSteps());
  }

  WatchedTable table_{record::ParseGame(R"(
table: {size: 6x4 ft}
rules: {set: squads, sequence: free}
objectives: [{name: Flag, marker: 30}]
units: [{name: Squad, side: Blue, move: 6 in, bases: [{diameter: 32, marker: 20}, {diameter: 32, marker: 21}]}]
)",
                                        "game")};
};

TEST_F(WatchedSquad, IsOneMoveHoweverSlowlyItsModelsFollow) {
  table_.PutBases(kSquad, {{0, {100_mm, 250_mm}}, {1, {160_mm, 100_mm}}});
  table_.Wait(40_s);
  EXPECT_THAT(table_.NewSteps(), testing::IsEmpty());
  table_.PutBases(kSquad, {{0, {100_mm, 250_mm}}, {1, {160_mm, 250_mm}}});
  EXPECT_THAT(table_.NewSteps(), testing::ElementsAre("move"));
  EXPECT_EQ(table_.Last().kind, "normal");
  EXPECT_EQ(table_.State().objectives.front(), SideId{0});
}

TEST_F(WatchedSquad, IsOutOfCohesionOnceItIsLeftSoAndIsPutRightByTheRest) {
  table_.PutBases(kSquad, {{0, {100_mm, 250_mm}}, {1, {160_mm, 100_mm}}});
  table_.Wait(70_s);
  EXPECT_THAT(table_.NewSteps(), testing::ElementsAre("move out-of-cohesion"));
  table_.PutBases(kSquad, {{0, {100_mm, 250_mm}}, {1, {160_mm, 250_mm}}});
  table_.Wait(11_s);
  EXPECT_THAT(table_.NewSteps(), testing::ElementsAre("move"));
  EXPECT_EQ(table_.Last().began.front().at.y, 100_mm);
}

}  // namespace
}  // namespace umpire::test
