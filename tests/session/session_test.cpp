#include "session/session.h"

#include <gmock/gmock.h>

#include "record/match.h"
#include "record/ruling_lines.h"
#include "rules/history/history.h"
#include "rules/vocabulary/input_error.h"
#include "tests/session/session_helpers.h"
#include "tests/support/process.h"
#include "tests/support/sample_match.h"

namespace umpire::session {
namespace {

using test::SampleGame;
using test::Scratch;
using testing::HasSubstr;

TEST(MapSession, KeepsItsStepsAndResumesThem) {
  const Scratch scratch;
  const PlayOptions options{.match = {.game = SampleGame(), .match = scratch / "a.match"}};
  PlayALongMove(*StartPlay(options, {}));

  const auto resumed = StartPlay(options, {});
  EXPECT_EQ(resumed->SnapshotFor(kSharedScreen).view.situation->RulingAt(3).verdict,
            Verdict::kIllegal);
  Ask(*resumed, request::PlaceInstead{});
  const auto view = ViewAtStep(*resumed, 4);
  EXPECT_EQ(view.situation->RulingAt(3).action, "place");
  EXPECT_GT(view.situation->RulingAt(4).time, view.situation->RulingAt(3).time);

  const std::filesystem::path other = scratch.Write("other.yaml", "table: {size: [900, 900]}");
  EXPECT_THROW((void)StartPlay({.match = {.game = other, .match = options.match.match}}, {}),
               InputError);
}

TEST(MapSession, LeavesAFilmWhereItWasLeft) {
  const Scratch scratch;
  const PlayOptions options{.match = {.game = SampleGame(), .match = scratch / "a.match"}};
  PlayALongMove(*StartPlay(options, {}));
  {
    record::Match match = record::Match::Open(options.match.match);
    match.AddVideo({test::SampleVideo(), 0_s});
    match.SetReadUntil(7_s);
  }
  static_cast<void>(StartPlay(options, {}));
  EXPECT_EQ(record::Match::OpenReadOnly(options.match.match).ReadUntil(), 7_s);
}

TEST(MapSession, TurnsARefusedStepIntoAMessage) {
  const auto session = StartPlay({.match = {.game = SampleGame()}}, {});
  Ask(*session, request::Do{correction::Strike{99}});
  const auto view = ViewWhen(*session, [](const auto& now) { return !now.messages.empty(); });
  EXPECT_TRUE(view.messages.at(0).is_error);
  EXPECT_EQ(view.situation->LastStep(), 0U);
  EXPECT_THAT(session->SnapshotFor({PlayerId{1}}).view.messages, testing::IsEmpty())
      << "Only the asker is told.";
}

TEST(MapSession, RefusesAStepThatCouldNotBeKeptAndGoesOn) {
  const Scratch scratch;
  const auto session =
      StartPlay({.match = {.game = SampleGame(), .match = scratch / "a.match"}}, {});
  Ask(*session, request::Do{action::Argue{.text = std::string(20'000, 'a')}});
  Ask(*session, request::Do{action::Start{}});
  const auto view =
      ViewWhen(*session, [](const auto& now) { return now.situation->LastStep() > 0; });
  EXPECT_EQ(view.situation->RulingAt(1).action, "start");
  EXPECT_EQ(view.messages.size(), 1U);
}

TEST(MapSession, ASecondSessionOnAMatchOnlyReadsIt) {
  const Scratch scratch;
  const PlayOptions options{.match = {.game = SampleGame(), .match = scratch / "a.match"}};
  const auto first = StartPlay(options, {});
  PlayALongMove(*first);
  EXPECT_EQ(ViewAtStep(*first, 3).read_only_because, "");

  for (const auto& second : {StartPlay(options, {}), StartReplay(options.match.match, {})}) {
    Ask(*second, request::Do{correction::Undo{}});
    const View view = ViewWhen(*second, [](const View& now) { return !now.messages.empty(); });
    EXPECT_THAT(view.read_only_because, HasSubstr("a.match is open in another"));
    EXPECT_THAT(view.messages.at(0).text, HasSubstr("Nothing was changed"));
    EXPECT_EQ(view.situation->LastStep(), 3U);
  }
  Ask(*first, request::Do{action::Pass{}});
  first->Close();
  EXPECT_EQ(record::Match::OpenReadOnly(options.match.match).LastStep(), 4U);
}

// A match in which the camera has seen Red move while Blue holds the baton.
class ForgottenBatonQuestion : public testing::Test {
 protected:
  static constexpr StepNumber kMove = 3;

  ForgottenBatonQuestion() {
    History history(record::ParseGame(
        "{table: {size: [900, 900]}, units: [{name: Guard, side: Red, base: {size: [60, 40]}}]}",
        ""));
    record::Match match = record::Match::Create(options_.match.game, {.game = history.GetGame()});
    for (const Action& action :
         {Action(action::Place{{0}, {.at = {400_mm, 800_mm}, .facing = 0_deg}}),
          Action(action::Start{}), Action(action::Move{{0}, {.at = {400_mm, 700_mm}}})}) {
      history.Append({.command = action, .time = 1_s, .origin = Origin::kCamera}, [] { return 1; });
      const StepNumber step = history.LastStep();
      match.Append({{step, history.StepAt(step), record::LatestRulingJson(history)}});
    }
  }

  Scratch scratch_;
  PlayOptions options_{.match = {.game = scratch_ / "a.match"}};
};

TEST_F(ForgottenBatonQuestion, StaysDismissedAcrossAResume) {
  {
    const auto session = StartPlay(options_, {});
    const std::vector<Question> asked = session->SnapshotFor(kSharedScreen).view.questions;
    ASSERT_EQ(asked.size(), 1U);
    ASSERT_THAT(asked[0].answers.at(1).label, HasSubstr("out of turn"));
    Ask(*session, request::AnswerQuestion{kMove, asked[0].kind, 1});
    ViewWhen(*session, [](const View& view) { return view.questions.empty(); });
  }
  const View resumed = StartPlay(options_, {})->SnapshotFor(kSharedScreen).view;
  EXPECT_TRUE(resumed.questions.empty());
  EXPECT_EQ(resumed.situation->LastStep(), kMove);
}

TEST_F(ForgottenBatonQuestion, IsNotAnsweredByAClickOnAnotherAtItsStep) {
  const auto session = StartPlay(options_, {});
  for (const std::size_t answer : {0, 1}) {
    Ask(*session, request::AnswerQuestion{kMove, Question::Kind::kCloseCall, answer});
  }
  Ask(*session, request::AnswerQuestion{kMove, Question::Kind::kForgottenBaton, 2});
  Ask(*session, request::AddBookmark{});
  const View view = ViewWhen(*session, [](const View& now) { return !now.bookmarks.empty(); });
  EXPECT_EQ(view.questions.size(), 1U);
  Ask(*session, request::AnswerQuestion{kMove, Question::Kind::kForgottenBaton, 0});
  const View answered = ViewAtStep(*session, kMove + 1);
  EXPECT_EQ(answered.situation->LastStep(), kMove + 1);
  EXPECT_EQ(answered.situation->RulingAt(kMove).verdict, Verdict::kLegal);
}

TEST(LiveSession, FollowsAVideoAndReplaysItWithOrWithoutTheFile) {
  const Scratch scratch;
  const auto video = scratch / "table.mp4";
  const auto match = scratch / "a.match";
  std::filesystem::copy_file(test::SampleVideo(), video);
  constexpr StepNumber kStart = 13;  // After twelve units are placed.
  {
    const auto live = StartPlay(
        {.match = {.game = SampleGame(), .match = match}, .cameras = {video.string()}}, {});
    EXPECT_EQ(ViewAtStep(*live, kStart).situation->RulingAt(kStart).action, "start");
    EXPECT_TRUE(test::Eventually([&] {
      const auto picture = live->SnapshotFor(kSharedScreen).picture;
      return picture && picture->camera;
    }));

    Ask(*live, request::Freeze{});
    const Snapshot frozen = live->SnapshotFor(kSharedScreen);
    ViewWhen(*live, [&](const View& view) { return view.time > frozen.view.time + 1.5_s; });
    EXPECT_EQ(live->SnapshotFor(kSharedScreen).picture, frozen.picture);
    EXPECT_NE(live->SnapshotFor({PlayerId{0}}).picture, frozen.picture);
  }
  for (const bool with_video : {true, false}) {
    SCOPED_TRACE(with_video);
    if (!with_video) std::filesystem::remove(video);
    const auto replay = StartReplay(match, {});
    Ask(*replay, request::SeekStep{kStart});
    Snapshot now;
    ASSERT_TRUE(test::Eventually([&] {
      now = replay->SnapshotFor(kSharedScreen);
      return now.picture && Abs(now.picture->time - now.view.time) < 0.1_s && now.view.time > 0_s;
    }));
    EXPECT_EQ(now.view.situation->Latest(), kStart);
    EXPECT_EQ(now.picture->squared, !with_video);
    EXPECT_EQ(now.picture->camera != nullptr, with_video);
  }
}

TEST(ReplaySession, JudgesTheRestAgainAfterAChangeAndPlaysToTheEnd) {
  const Scratch scratch;
  const auto match = scratch / "a.match";
  PlayALongMove(*StartPlay({.match = {.game = SampleGame(), .match = match}}, {}));

  const auto replay = StartReplay(match, {});
  Ask(*replay, request::AddBookmark{"It began further up"});
  Ask(*replay, request::Do{correction::Change{
                   1, action::Place{{0}, {.at = {700_mm, 300_mm}, .facing = 0_deg}}}});
  const auto changed = ViewAtStep(*replay, 4);
  EXPECT_EQ(changed.situation->RulingAt(3).verdict, Verdict::kLegal);
  EXPECT_EQ(changed.bookmarks.at(0).note, "It began further up");

  Ask(*replay, request::SetPlaying{true});
  EXPECT_EQ(ViewWhen(*replay, [](const auto& view) { return !view.playing; }).situation->Latest(),
            3U);
}

}  // namespace
}  // namespace umpire::session
