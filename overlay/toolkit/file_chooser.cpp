#include "overlay/toolkit/file_chooser.h"

#include <glib.h>

#include <algorithm>
#include <cctype>

#include "overlay/toolkit/fields.h"
#include "overlay/toolkit/keys.h"
#include "overlay/toolkit/widgets.h"

namespace umpire::overlay {
namespace {

namespace fs = std::filesystem;

bool HasExtension(const fs::path& file, const std::vector<std::string>& extensions) {
  std::string own = file.extension().string();
  std::ranges::transform(own, own.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return extensions.empty() || std::ranges::count(extensions, own) > 0;
}

}  // namespace

void FileChooser::Open(platform::FileDialogOptions options) {
  if (open_) return;
  options_ = std::move(options);
  if (options_.folder.empty()) options_.folder = ".";
  folder_ = {};
  name_ = options_.save_as;
  to_replace_.clear();
  open_ = true;
  if (!platform::HasFileDialog()) return GoTo(options_.folder);
  close_desktop_dialog_ = {};
  desktop_dialog_.Start([asked = options_, stop = close_desktop_dialog_.get_token()] {
    return platform::AskForFile(asked, stop);
  });
}

std::optional<fs::path> FileChooser::WaitForDesktopDialog() {
  // Asked first, since the window may rest after a frame that looks like the last.
  const std::optional<std::optional<fs::path>> answer = desktop_dialog_.Take();
  if (!answer) {
    const Dialog dialog(options_.title, {Px(480), 0});
    Paragraph("Pick the file in the dialog that has opened. It may be behind this window.");
    if (Button("Cancel") || Pressed(Key::kEscape)) close_desktop_dialog_.request_stop();
    return std::nullopt;
  }
  if (!*answer) {
    GoTo(options_.folder);
    return std::nullopt;
  }
  open_ = false;
  return (*answer)->empty() ? std::nullopt : *answer;
}

void FileChooser::GoTo(const fs::path& path) {
  error_.clear();
  visit_.Start([path, extensions = options_.extensions] {
    std::error_code error, ignored;
    Visit visit{.path = fs::weakly_canonical(fs::absolute(path, ignored), ignored)};
    visit.exists = fs::exists(visit.path, ignored);
    visit.is_folder = fs::is_directory(visit.path, ignored);
    if (!visit.is_folder) return visit;
    for (fs::directory_iterator at(visit.path, error), end; at != end; at.increment(error)) {
      const Entry entry{!at->is_directory(ignored), at->path().filename().string()};
      if (entry.name.starts_with('.')) continue;
      if (!entry.is_file || HasExtension(at->path(), extensions)) visit.entries.push_back(entry);
    }
    std::ranges::sort(visit.entries);
    if (error) visit.error = "This folder cannot be read: " + error.message() + ".";
    return visit;
  });
}

std::optional<fs::path> FileChooser::Arrive(Visit visit) {
  if (visit.is_folder) {
    folder_ = std::move(visit);
    error_ = folder_.error;
    name_ = options_.save_as;
    return std::nullopt;
  }
  if (options_.save_as.empty()) {
    if (visit.exists) return visit.path;
    error_ = "There is no file " + visit.path.string() + ". Pick one from the list.";
  } else if (!visit.path.has_extension() && !options_.extensions.empty()) {
    GoTo(visit.path += options_.extensions.front());
  } else if (!visit.exists || visit.path == to_replace_) {
    return visit.path;
  } else {
    to_replace_ = visit.path;
    error_ = visit.path.filename().string() + " is already there. Replace it, or give a new name.";
  }
  return std::nullopt;
}

void FileChooser::DrawEntries() {
  const float below = ImGui::GetFrameHeightWithSpacing() * (error_.empty() ? 2.F : 3.8F);
  const Panel list("Files", {0, -below}, colour::kBackground);
  if (folder_.entries.empty() && !visit_.Busy()) Hint("Nothing of the right kind is here.");
  ImGuiListClipper rows;
  rows.Begin(static_cast<int>(folder_.entries.size()));
  while (rows.Step()) {
    for (int i = rows.DisplayStart; i < rows.DisplayEnd; ++i) {
      const Entry& entry = folder_.entries[i];
      const bool chosen = entry.is_file && entry.name == name_;
      if (!ListRow(entry.is_file ? entry.name : entry.name + "/", chosen)) continue;
      if (entry.is_file) name_ = entry.name;
      if (!entry.is_file || chosen) GoTo(folder_.path / entry.name);
    }
  }
}

void FileChooser::DrawButtons() {
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  if (TextField("File name", name_, "or a whole path")) {
    to_replace_.clear();
    error_.clear();
  }
  const char* verb = options_.save_as.empty() ? "Open" : "Save";
  const bool confirmed =
      Button(to_replace_.empty() ? verb : "Replace",
             {.primary = true, .disabled_because = name_.empty() ? "Pick a file first." : ""});
  if (confirmed || (Pressed(Key::kEnter) && !name_.empty())) {
    GoTo(name_.starts_with("~/") ? fs::path(g_get_home_dir()) / name_.substr(2)
                                 : folder_.path / name_);
  }
  ImGui::SameLine();
  if (Button("Cancel") || Pressed(Key::kEscape)) open_ = false;
}

std::optional<fs::path> FileChooser::Draw() {
  if (!open_) return std::nullopt;
  if (desktop_dialog_.Busy()) return WaitForDesktopDialog();
  if (std::optional<Visit> visit = visit_.Take()) {
    if (std::optional<fs::path> file = Arrive(std::move(*visit))) {
      open_ = false;
      return file;
    }
  }
  const Dialog dialog(options_.title, {Px(720), Px(560)});
  if (Button("Up")) GoTo(folder_.path.parent_path());
  ImGui::SameLine();
  if (Button("Home")) GoTo(g_get_home_dir());
  ImGui::SameLine();
  Text(Ellipsized(folder_.path.string(), ImGui::GetContentRegionAvail().x), colour::kMuted);
  DrawEntries();
  if (!error_.empty()) Banner(Tone::kWarning, error_);
  DrawButtons();
  return std::nullopt;
}

}  // namespace umpire::overlay
