// Where the window goes when a session is over, with what the next one starts from.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <variant>

#include "session/setup/game_saving.h"
#include "session/setup/setup_host.h"
#include "vision/stills/photo.h"

namespace umpire::session {

struct ToStartScreen {
  std::filesystem::path open;  // A file to open at once, if any.
};

struct ToSetup {
  Game game;
  SavedGame saved;  // What counts as unchanged. It has no file for a game that was never saved.
  CameraSetup camera;
  std::filesystem::path recovery_copy;  // Holds the game for as long as it is unsaved.
};

struct ToPhoto {
  std::filesystem::path file;
  vision::Photo photo;               // With no pixels, it is read from the file.
  std::shared_ptr<const Game> game;  // That is being played, if it is known which.
};

struct ToMatch {
  std::unique_ptr<Session> session;
  std::string notice;  // Shown as play begins.
};

struct ToExit {};

using NextScreen = std::variant<ToStartScreen, ToSetup, ToPhoto, ToMatch, ToExit>;

// Starts a new match of a game, or resumes a match, and lists it among the recent files. Waits on
// the disk, and throws InputError if it cannot be opened.
[[nodiscard]] ToMatch StartMatch(SetupHost& host, const RecentFile& game_or_match,
                                 bool record_video = false);

}  // namespace umpire::session
