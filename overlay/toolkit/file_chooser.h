#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "overlay/toolkit/job.h"
#include "platform/desktop.h"

namespace umpire::overlay {

// Has a player pick a file: in the desktop's own dialog, or where there is none, in a plain one
// inside the window. Neither holds up the drawing.
class FileChooser {
 public:
  FileChooser() = default;
  ~FileChooser() { close_desktop_dialog_.request_stop(); }
  FileChooser(const FileChooser&) = delete;
  FileChooser& operator=(const FileChooser&) = delete;

  void Open(platform::FileDialogOptions options);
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
  std::optional<std::filesystem::path> WaitForDesktopDialog();
  void DrawEntries();
  void DrawButtons();

  platform::FileDialogOptions options_;
  bool open_ = false;
  Visit folder_;
  std::string name_, error_;
  std::filesystem::path to_replace_;
  Job<Visit> visit_;
  Job<std::optional<std::filesystem::path>> desktop_dialog_;
  std::stop_source close_desktop_dialog_;
};

}  // namespace umpire::overlay
