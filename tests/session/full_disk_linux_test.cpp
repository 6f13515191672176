#include <gmock/gmock.h>

#include "record/match.h"
#include "tests/session/session_helpers.h"
#include "tests/support/full_disk.h"
#include "tests/support/sample_match.h"

namespace umpire::session {
namespace {

TEST(MapSession, HoldsRulingsBackWhileTheDiskIsFullAndThenShowsThem) {
  const test::Scratch scratch;
  const auto match = scratch / "a.match";
  const auto session = StartPlay({.match = {.game = test::SampleGame(), .match = match}}, {});
  std::optional<test::FullDisk> full(0);
  PlayALongMove(*session);
  const auto held = ViewWhen(*session, [](const auto& view) { return !view.messages.empty(); });
  full.reset();

  EXPECT_EQ(held.situation->LastStep(), 0U);
  EXPECT_GT(held.unsaved_rulings, 0U);
  const View saved = ViewAtStep(*session, 3);
  EXPECT_THAT(saved.messages, testing::IsEmpty());
  EXPECT_EQ(saved.unsaved_rulings, 0U);
  EXPECT_NO_THROW(session->Close());
  EXPECT_EQ(record::Match::OpenReadOnly(match).LastStep(), 3U);
}

}  // namespace
}  // namespace umpire::session
