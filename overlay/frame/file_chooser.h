#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "overlay/frame/job.h"

namespace umpire::overlay {

// A dialog in which a player picks a file, or types its path. Folders are read in the background.
class FileChooser {
 public:
  struct Options {
    std::string title;
    std::vector<std::string> extensions;  // In lower case, such as ".yaml". Empty shows all files.
    std::filesystem::path folder;         // Where to begin; empty is the working folder.
    // When given, a file is to be written, and this name is offered. A name with no extension gets
    // the first of `extensions`, and the player is asked before a file is replaced.
    std::string save_as;
  };

  void Open(Options options);
  [[nodiscard]] bool IsOpen() const { return open_; }

  // Call it every frame. Returns the file once, as the dialog closes.
  [[nodiscard]] std::optional<std::filesystem::path> Draw();

 private:
  struct Entry {
    bool is_file = false;
    std::string name;
    auto operator<=>(const Entry&) const = default;
  };

  // What was found at a path.
  struct Visit {
    std::filesystem::path path;
    bool exists = false, is_folder = false;
    std::vector<Entry> entries;
    std::string error;
  };

  void GoTo(const std::filesystem::path& path);
  std::optional<std::filesystem::path> Arrive(Visit visit);
  void DrawEntries();
  void DrawButtons();

  Options options_;
  bool open_ = false;
  Visit folder_;
  std::string name_, error_;
  std::filesystem::path to_replace_;
  Job<Visit> visit_;
};

}  // namespace umpire::overlay
