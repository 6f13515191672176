// The start screen's list of recent files. It is only a convenience, so nothing here fails: a list
// that cannot be read is empty, and one that cannot be written stays as it was.
#pragma once

#include <filesystem>
#include <mutex>
#include <string>
#include <vector>

#include "session/setup/camera_setup.h"

namespace umpire::session {

struct RecentFile {
  enum class Kind { kGame, kMatch, kRecoveryCopy };
  Kind kind = Kind::kGame;
  std::filesystem::path file;
  std::string title;
  CameraSetup camera;
  bool operator==(const RecentFile&) const = default;
};

// The list, as it is kept in a JSON file. Both calls wait on the disk, and are safe on any thread.
class RecentFiles {
 public:
  explicit RecentFiles(std::filesystem::path list) : list_(std::move(list)) {}

  // The games and matches that are still there, newest first.
  [[nodiscard]] std::vector<RecentFile> Read() const;
  // Puts `file` first. Only its owner can read the list, since a stream's URL may hold a password.
  void Add(const RecentFile& file);

 private:
  std::filesystem::path list_;
  mutable std::mutex mutex_;
};

// The games in `folder` that can be read, newest first.
[[nodiscard]] std::vector<RecentFile> ReadRecoveryCopies(const std::filesystem::path& folder);

}  // namespace umpire::session
