#include "session/view/announcer.h"

#include <gmock/gmock.h>

#include "tests/session/session_helpers.h"

namespace umpire::session {
namespace {

class Announcing : public testing::Test {
 protected:
  Announcing() {
    static_cast<void>(After(action::Place{{0}, {.at = {400_mm, 100_mm}, .facing = 0_deg}}));
  }

  Announcement After(Command command) {
    Ask(*session_, request::Do{std::move(command)});
    view_ = ViewAtStep(*session_, ++steps_);
    return announcer_.Hear(view_, 0_s).value_or(Announcement());
  }
  Announcement AfterMoveTo(Millimetres north) {
    return After(action::Move{{0}, {.at = {400_mm, north}}});
  }

  test::Scratch scratch_;
  std::unique_ptr<Session> session_ = StartPlay(
      {.match = {.game = scratch_.Write(
                     "game.yaml",
                     "{display: in, table: {size: [900, 900]}, rules: {critical_distance: 12 in}, "
                     "units: [{name: Guard, side: Blue, base: {size: [60, 40]}}]}"),
                 .match = scratch_ / "a.match"}},
      {});
  Announcer announcer_;
  View view_;
  StepNumber steps_ = 0;
};

TEST_F(Announcing, TellsThePhaseAndTheTurnOnceAndTicksALegalMove) {
  EXPECT_THAT(After(action::Start{}).turn,
              testing::MatchesRegex("Round 1. Uncontested.* Blue's turn."));
  EXPECT_FALSE(announcer_.Hear(view_, 1_s));
  const Announcement move = AfterMoveTo(200_mm);
  EXPECT_EQ(move.cue, Cue::kTick);
  EXPECT_EQ(move.fault + move.turn, "");
  EXPECT_EQ(After(action::Pass{}).turn, "Red's turn.");
}

TEST_F(Announcing, SaysAFoulRemedyFirstAndDropsItOnceItIsPutRight) {
  static_cast<void>(After(action::Start{}));
  const Announcement foul = AfterMoveTo(100_mm + 14 * kInch);
  EXPECT_EQ(foul.cue, Cue::kFoul);
  EXPECT_EQ(foul.fault, "Guard, back 2 inches. Too far.");
  const Announcement mended = AfterMoveTo(100_mm + 12 * kInch);
  EXPECT_EQ(mended.cue, Cue::kTick);
  EXPECT_TRUE(mended.fault_is_over);
}

TEST_F(Announcing, TellsOfALostCameraOnceAndOnlyIfItLasts) {
  view_.camera_lost = true;
  EXPECT_FALSE(announcer_.Hear(view_, 10_s));
  EXPECT_FALSE(announcer_.Hear(view_, 12_s));
  EXPECT_EQ(announcer_.Hear(view_, 14_s).value_or(Announcement()).cue, Cue::kCameraLost);
  EXPECT_FALSE(announcer_.Hear(view_, 60_s));
}

TEST(ForSpeaking, WritesOutLengths) {
  EXPECT_EQ(ForSpeaking("Guard, back 1¾ in"), "Guard, back 1 and three quarter inches");
  EXPECT_EQ(ForSpeaking("Guard, back ½ in"), "Guard, back half an inch");
  EXPECT_EQ(ForSpeaking("Guard, back 45 mm"), "Guard, back 45 millimetres");
}

}  // namespace
}  // namespace umpire::session
