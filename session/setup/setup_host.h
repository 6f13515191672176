#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "session/session.h"
#include "session/setup/background_task.h"
#include "session/setup/recent_files.h"

namespace umpire::session {

// What the start screen, the set-up and the photo ruler need of the program around them. It must
// outlive their sessions, and all the work that those have given to `executor`.
//
// Each of those sessions is called from one thread, and no call waits: Submit takes a request,
// Poll takes up finished background work, View gives plain data to draw, and TakeNextScreen says
// when the session is over.
struct SetupHost {
  Executor executor;
  Wake wake;  // For the matches that are started.
  RecentFiles recent;
  // For new games, and for copies of those that are being set up. They may not exist yet.
  std::filesystem::path games_folder, recovery_folder;
  // These two are called in the background, and may throw InputError.
  std::function<void(const std::filesystem::path&)> show_document;
  std::function<PlayOptions()> demo;
  std::string demo_notice;
};

}  // namespace umpire::session
