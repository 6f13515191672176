#include "session/session.h"

#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>

#include "record/match.h"
#include "rules/history/history.h"
#include "rules/vocabulary/input_error.h"
#include "tests/support/process.h"
#include "tests/support/sample_match.h"

namespace umpire::test {
namespace {

namespace request = session::request;

std::shared_ptr<const session::SessionView> ViewWhen(
    const session::Session& session,
    const std::function<bool(const session::SessionView&)>& holds) {
  std::shared_ptr<const session::SessionView> view;
  EXPECT_TRUE(Eventually([&] { return holds(*(view = session.View())); }));
  return view;
}

std::shared_ptr<const session::SessionView> ViewAtStep(const session::Session& session,
                                                       StepNumber step) {
  return ViewWhen(session, [&](const auto& view) { return view.history->LastStep() >= step; });
}

// Three steps, of which the last is a move that is too far.
void PlayALongMove(session::Session& session) {
  session.Submit(request::Do{action::Place{{0}, {.at = {700_mm, 100_mm}, .facing = 0_deg}}});
  session.Submit(request::Do{action::Start{}});
  session.Submit(request::Do{action::Move{{0}, {.at = {700_mm, 500_mm}}}});
}

TEST(MapSession, KeepsItsStepsAndResumesThem) {
  const Scratch scratch;
  const session::PlayOptions options{.match = {.game = SampleGame(), .match = scratch / "a.match"}};
  PlayALongMove(*session::StartPlay(options, {}));

  const auto resumed = session::StartPlay(options, {});
  EXPECT_EQ(resumed->View()->history->RulingAt(3).verdict, Verdict::kIllegal);
  resumed->Submit(request::PlaceInstead{});
  const auto view = ViewAtStep(*resumed, 4);
  EXPECT_EQ(view->history->RulingAt(3).action, "place");
  EXPECT_GT(view->history->StepAt(4).time, view->history->StepAt(3).time);

  const std::string other = scratch.Write("other.yaml", "table: {size: [900, 900]}");
  EXPECT_THROW(
      (void)session::StartPlay({.match = {.game = other, .match = options.match.match}}, {}),
      InputError);
}

TEST(MapSession, TurnsARefusedStepIntoAMessage) {
  const auto session = session::StartPlay({.match = {.game = SampleGame()}}, {});
  session->Submit(request::Do{correction::Strike{99}});
  const auto view = ViewWhen(*session, [](const auto& now) { return !now.messages.empty(); });
  EXPECT_TRUE(view->messages.at(0).is_error);
  EXPECT_EQ(view->history->LastStep(), 0U);
}

TEST(MapSession, RefusesAStepThatCouldNotBeKeptAndGoesOn) {
  const Scratch scratch;
  const auto session =
      session::StartPlay({.match = {.game = SampleGame(), .match = scratch / "a.match"}}, {});
  session->Submit(request::Do{action::Argue{.text = std::string(20'000, 'a')}});
  session->Submit(request::Do{action::Start{}});
  const auto view = ViewWhen(*session, [](const auto& now) { return now.history->LastStep() > 0; });
  EXPECT_EQ(view->history->RulingAt(1).action, "start");
  EXPECT_EQ(view->messages.size(), 1U);
}

TEST(MapSession, HoldsRulingsBackWhileTheDiskIsFullAndThenShowsThem) {
  const Scratch scratch;
  const auto match = scratch / "a.match";
  const auto session = session::StartPlay({.match = {.game = SampleGame(), .match = match}}, {});
  rlimit roomy{};
  getrlimit(RLIMIT_FSIZE, &roomy);
  const rlimit full{0, roomy.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &full);
  PlayALongMove(*session);
  const auto held = ViewWhen(*session, [](const auto& view) { return !view.messages.empty(); });
  setrlimit(RLIMIT_FSIZE, &roomy);

  EXPECT_EQ(held->history->LastStep(), 0U);
  EXPECT_THAT(ViewAtStep(*session, 3)->messages, testing::IsEmpty());
  EXPECT_EQ(record::Match::OpenReadOnly(match).LastStep(), 3U);
}

TEST(LiveSession, FollowsAVideoAndReplaysItWithOrWithoutTheFile) {
  const Scratch scratch;
  const auto video = scratch / "table.mp4";
  const auto match = scratch / "a.match";
  std::filesystem::copy_file(SampleVideo(), video);
  constexpr StepNumber kStart = 13;  // After twelve units are placed.
  {
    const auto live = session::StartPlay(
        {.match = {.game = SampleGame(), .match = match}, .camera = video.string()}, {});
    EXPECT_EQ(ViewAtStep(*live, kStart)->history->RulingAt(kStart).action, "start");
    ViewWhen(*live, [](const auto& view) { return view.picture && view.picture->camera; });
  }
  for (const bool with_video : {true, false}) {
    SCOPED_TRACE(with_video);
    if (!with_video) std::filesystem::remove(video);
    const auto replay = session::StartReplay(match, {});
    replay->Submit(request::SeekStep{kStart});
    const auto view = ViewWhen(*replay, [&](const auto& now) {
      return now.picture && Abs(now.picture->time - now.time) < 0.1_s && now.time > 0_s;
    });
    EXPECT_EQ(view->shown_step, kStart);
    EXPECT_EQ(view->picture->squared, !with_video);
    EXPECT_EQ(view->picture->camera != nullptr, with_video);
  }
}

TEST(ReplaySession, JudgesTheRestAgainAfterAChangeAndPlaysToTheEnd) {
  const Scratch scratch;
  const auto match = scratch / "a.match";
  PlayALongMove(*session::StartPlay({.match = {.game = SampleGame(), .match = match}}, {}));

  const auto replay = session::StartReplay(match, {});
  replay->Submit(request::AddBookmark{"It began further up"});
  replay->Submit(request::Do{
      correction::Change{1, action::Place{{0}, {.at = {700_mm, 300_mm}, .facing = 0_deg}}}});
  const auto changed = ViewAtStep(*replay, 4);
  EXPECT_EQ(changed->history->RulingAt(3).verdict, Verdict::kLegal);
  EXPECT_EQ(changed->bookmarks.at(0).note, "It began further up");

  replay->Submit(request::SetPlaying{true});
  EXPECT_EQ(ViewWhen(*replay, [](const auto& view) { return !view.playing; })->shown_step, 3U);
}

}  // namespace
}  // namespace umpire::test
