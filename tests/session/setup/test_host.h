#pragma once

#include <filesystem>

#include "session/setup/setup_host.h"
#include "session/setup/shared_requests.h"
#include "tests/support/paths.h"

namespace umpire::session {

// A host with a home of its own, whose background work is done on the spot.
struct TestHost {
  test::Scratch home;
  SetupHost host{.executor = [](const std::function<void()>& work) { work(); },
                 .wake = [] {},
                 .recent = RecentFiles(home / "config/recent.json"),
                 .games_folder = home / "games",
                 .recovery_folder = home / "config/unsaved"};
};

// Polls often enough for the longest chain of background work to finish.
template <typename AnySession>
void Settle(AnySession& session) {
  for (int i = 0; i < 6; ++i) session.Poll();
}

template <typename AnySession>
void Ask(AnySession& session, const typename AnySession::Body& body) {
  session.Submit({kSharedScreen, body});
  Settle(session);
}

}  // namespace umpire::session
