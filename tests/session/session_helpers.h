// What the tests of sessions have in common.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <string>

#include "record/actions_file.h"
#include "record/game_file.h"
#include "rules/history/history.h"
#include "session/session.h"
#include "tests/support/process.h"

namespace umpire::session {

// Every die that is left out is a 1.
inline History HistoryOf(const std::string& game, const std::string& actions) {
  History history(record::ParseGame(game, "game"));
  for (const record::StepWithLine& typed : record::ParseActions(actions, "", history.GetGame())) {
    history.Append(typed.step, [] { return 1; });
  }
  return history;
}

inline void Ask(Session& session, RequestBody request, Viewer by = kSharedScreen) {
  session.Submit({by, std::move(request)});
}

inline View ViewWhen(Session& session, const std::function<bool(const View&)>& holds,
                     Viewer viewer = kSharedScreen) {
  View view;
  EXPECT_TRUE(test::Eventually([&] { return holds(view = session.SnapshotFor(viewer).view); }));
  return view;
}

inline View ViewAtStep(Session& session, StepNumber step) {
  return ViewWhen(session, [&](const View& view) { return view.situation->LastStep() >= step; });
}

// Three steps, of which the last is a move that is too far.
inline void PlayALongMove(Session& session) {
  Ask(session, request::Do{action::Place{{0}, {.at = {700_mm, 100_mm}, .facing = 0_deg}}});
  Ask(session, request::Do{action::Start{}});
  Ask(session, request::Do{action::Move{{0}, {.at = {700_mm, 500_mm}}}});
}

}  // namespace umpire::session
