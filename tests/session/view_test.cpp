#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "session/view/view_json.h"
#include "tests/session/session_helpers.h"

namespace umpire::session {
namespace {

using nlohmann::json;

constexpr Viewer kBlue{PlayerId{0}}, kRed{PlayerId{1}};

// `second` and `third` are Red's last two counters.
std::string MarchGame(const std::string& second, const std::string& third) {
  return R"(
table: {size: [1200, 800]}
entry_points:
  - {name: South road, at: [600, 0], side: Blue}
  - {name: North road, at: [600, 800], side: Red}
  - {name: West road, at: [0, 400]}
units:
  - {name: Foot, side: Blue, base: {size: [60, 40]}}
  - {name: Guard, side: Red, base: {size: [60, 40]}}
  - {name: Guns, side: Red, type: artillery, base: {size: [60, 40]}}
march:
  routes:
    - {side: Blue, hexes: [B1, b2, b3, b4], to: South road}
    - {side: Red, hexes: [R1, r2, r3, r4], to: North road}
    - {side: Red, hexes: [R1, r2, r3, w4], to: West road}
  counters:
    - {name: Blue van, side: Blue, start: B1, guard: true, destination: South road, units: [Foot]}
    - {name: Red van, side: Red, start: R1, guard: true, destination: North road, units: [Guard]}
)" + fmt::format("    - {{side: Red, start: R1, {}}}\n    - {{side: Red, start: R1, {}}}\n", second,
                 third);
}

constexpr const char* kTrain = "name: Siege train, units: [Guns]";
constexpr const char* kDecoy = "name: Decoy, dummy: true";

View ViewOf(const History& history, Viewer viewer) {
  View view;
  view.viewer = viewer;
  view.situation = std::make_shared<const Situation>(SituationOf(history, {}, viewer));
  return view;
}

// A viewer learns nothing of a secret if their view is the same whatever it is.
bool LookAlike(const History& one, const History& other, Viewer viewer) {
  const View a = ViewOf(one, viewer), b = ViewOf(other, viewer);
  return a.situation->game == b.situation->game && a.situation->state == b.situation->state &&
         std::ranges::equal(a.situation->log, b.situation->log, {}, &LoggedStep::ruling,
                            &LoggedStep::ruling) &&
         ViewToJson(a) == ViewToJson(b);
}

TEST(MarchSecrets, OnlyItsOwnSideCanTellACounterFromADummy) {
  const History train_first = HistoryOf(MarchGame(kTrain, kDecoy), "[{march: {}}, {march: {}}]");
  const History decoy_first = HistoryOf(MarchGame(kDecoy, kTrain), "[{march: {}}, {march: {}}]");
  EXPECT_TRUE(LookAlike(train_first, decoy_first, kBlue));
  EXPECT_TRUE(LookAlike(train_first, decoy_first, kSharedScreen));
  EXPECT_FALSE(LookAlike(train_first, decoy_first, kRed));

  const json own = json::parse(ViewToJson(ViewOf(train_first, kRed)))["situation"]["counters"];
  EXPECT_EQ(own[2]["name"], "Siege train");
  EXPECT_EQ(own[2]["units"], json::array({"Guns"}));
  EXPECT_EQ(own[0]["name"], "Blue 1");
  EXPECT_EQ(own[0]["units"], json::array());
}

TEST(MarchSecrets, APlayerCannotTellWhereTheOtherSideHasSteered) {
  const auto steered_to = [](const std::string& entry) {
    return HistoryOf(MarchGame(kTrain, kDecoy), "- march: {steer: {Siege train: " + entry + "}}");
  };
  EXPECT_TRUE(LookAlike(steered_to("West road"), steered_to("North road"), kBlue));
  EXPECT_FALSE(LookAlike(steered_to("West road"), steered_to("North road"), kRed));
}

TEST(MarchSecrets, AFaultyGuardIsNotCalledByItsName) {
  std::string game = MarchGame(kTrain, kDecoy);
  const std::string destination = "destination: North road";
  game.replace(game.find(destination), destination.size(), "destination: South road");
  const History history = HistoryOf(game, "[]");
  ASSERT_NE(FindRule(history.RulingAt(0), Rule::kAdvancedGuard), nullptr);
  EXPECT_THAT(ViewToJson(ViewOf(history, kBlue)), testing::Not(testing::HasSubstr("Red van")));
}

TEST(MarchSecrets, WhatIsDeclaredIsShown) {
  const History history = HistoryOf(MarchGame(kTrain, kDecoy), "- march: {dice: {Red van: 6}}");
  EXPECT_EQ(ViewOf(history, kBlue).situation->counters[{1}].face.contents, "1 infantry");
}

class Inquiry : public testing::Test {
 protected:
  void Start(const std::string& rules) {
    session_ = StartPlay({.match = {.game = scratch_.Write("game.yaml", R"(
table: {size: [1000, 1000]}
units:
  - {name: 'Łódź "Foot"', side: Blue, base: {size: [60, 40]}}
  - {name: Guard, side: Red, base: {size: [60, 40]}}
rules: )" + rules)}},
                         {});
    Ask(*session_, request::Do{action::Place{{0}, {.at = {100_mm, 100_mm}, .facing = 0_deg}}});
    Ask(*session_, request::Do{action::Place{{1}, {.at = {100_mm, 700_mm}, .facing = 0_deg}}});
    Ask(*session_, request::Do{action::Start{}});
    ViewAtStep(*session_, 3);
    Ask(*session_,
        request::Inquire{.ruler = RulerPins{{{.unit = UnitId{0}}, {.unit = UnitId{1}}}},
                         .preview = action::Move{{0}, {.at = {400_mm, 100_mm}}},
                         .guides = true,
                         .guided_unit = UnitId{0},
                         .situation_before = 2},
        kBlue);
  }

  test::Scratch scratch_;
  std::unique_ptr<Session> session_;
};

TEST_F(Inquiry, IsAnsweredInTheJsonOfTheAskersViewAlone) {
  Start("{critical_distance: 200}");
  json view = json::parse(ViewToJson(
      ViewWhen(*session_, [](const View& now) { return now.preview && now.guides; }, kBlue)));
  EXPECT_EQ(view["viewer"], "Blue");
  EXPECT_EQ(view["kind"], "map");
  EXPECT_EQ(view["situation"]["state"]["baton"], "Blue");
  EXPECT_EQ(view["situation"]["units"][0]["name"], "Łódź \"Foot\"");
  EXPECT_EQ(view["situation"]["units"][1]["bases"][0]["at"], json::array({100, 700}));
  EXPECT_EQ(view["situation"]["log"][3]["action"], "start");
  EXPECT_EQ(record::ParseGame(view["situation"]["game_file"].get<std::string>(), ""),
            session_->SnapshotFor(kBlue).view.situation->game);
  EXPECT_EQ(view["timeline"].size(), 3U);
  EXPECT_NEAR(view["ruler"]["gap"]["gap_mm"].get<double>(), 560, 1e-6);
  EXPECT_EQ(view["preview"]["ruling"]["findings"][0]["rule"], "too-far");
  EXPECT_EQ(view["guides"]["reach"].size(), 1U);
  EXPECT_EQ(view["earlier"]["units"][1]["status"], "reserve");

  const json other = json::parse(ViewToJson(session_->SnapshotFor(kRed).view));
  for (const char* answer : {"ruler", "preview", "guides", "earlier"}) {
    EXPECT_TRUE(other.at(answer).is_null()) << answer;
  }
}

TEST_F(Inquiry, FollowsThePlay) {
  Start("{critical_distance: 200}");
  ViewWhen(*session_, [](const View& now) { return now.preview != nullptr; }, kBlue);
  Ask(*session_, request::Do{action::Place{{0}, {.at = {300_mm, 100_mm}}}});
  const auto is_legal = [](const View& now) {
    return now.preview->ruling.value().verdict == Verdict::kLegal;
  };
  EXPECT_GT(ViewWhen(*session_, is_legal, kBlue).ruler.value().gap.value().length, 570_mm);
}

TEST_F(Inquiry, GivesNoDistanceWhereTheGameForbidsPremeasuring) {
  Start("{critical_distance: 200, premeasuring: false}");
  const View view = session_->SnapshotFor(kBlue).view;
  EXPECT_TRUE(view.ruler.value().forbidden);
  EXPECT_FALSE(view.ruler->gap);
  EXPECT_FALSE(MayBePreviewed(*view.situation, action::Move{}));
  EXPECT_FALSE(MayBePreviewed(*view.situation, action::March{}));
  EXPECT_TRUE(MayBePreviewed(*view.situation, action::Pass{}));
}

}  // namespace
}  // namespace umpire::session
