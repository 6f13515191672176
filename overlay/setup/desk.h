// What the start screen and the guided set-up ask of the program around them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "overlay/setup/errand.h"

namespace umpire::session {}

namespace umpire::overlay::setup {

using namespace session;

// How a table is watched. It is no part of the game file, which may go to another club.
struct Rig {
  std::string camera;          // A device, a stream's URL or a video file. Empty for none.
  std::filesystem::path lens;  // A lens file. Empty for none.
  bool operator==(const Rig&) const = default;
};

enum class FileKind { kGame, kMatch, kUnsaved };

struct RecentFile {
  FileKind kind = FileKind::kGame;
  std::filesystem::path file;
  std::string title;
  Rig rig;
  bool operator==(const RecentFile&) const = default;
};

struct Shelf {
  std::vector<RecentFile> recent;  // Those that are still there, newest first.
  std::filesystem::path games;     // The folder for new games. It may not exist yet.
  std::filesystem::path unsaved;   // The folder for copies of games that are being set up.
};

struct Sitting {
  RecentFile what;      // A game, for a new match; or a match, to resume it.
  bool record = false;  // Keeps the camera's video beside the match.
  std::string notice;   // Shown as play begins.
};

// Every call waits on the disk, so it is made from an errand. A desk outlives the window.
class Desk {
 public:
  virtual ~Desk() = default;

  [[nodiscard]] virtual Shelf Look() = 0;
  virtual void Remember(const RecentFile& file) = 0;

  // What these return shows the match. They throw InputError if it cannot be opened.
  [[nodiscard]] virtual Then Play(const Sitting& sitting) = 0;
  [[nodiscard]] virtual Then Replay(const RecentFile& match) = 0;
  [[nodiscard]] virtual Then Demo() = 0;

  // In the user's own viewer. Throws InputError if there is none.
  virtual void ShowDocument(const std::filesystem::path& file) = 0;
};

}  // namespace umpire::overlay::setup
