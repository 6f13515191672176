#include "overlay/toolkit/desktop_file_dialog.h"

#include <gio/gio.h>

#include <algorithm>
#include <memory>
#include <string_view>

namespace umpire::overlay {
namespace {

using CommandLine = std::vector<std::string>;

std::string_view DesktopName() {
  const char* name = g_getenv("XDG_CURRENT_DESKTOP");
  return name != nullptr ? name : "";
}

// In order of preference.
std::vector<CommandLine> DialogCommands(const FileDialogOptions& options) {
  std::string patterns;
  for (std::string extension : options.extensions) {
    patterns += " *" + extension;
    std::ranges::transform(extension, extension.begin(),
                           g_ascii_toupper);  // As cameras name files.
    patterns += " *" + extension;
  }
  if (patterns.empty()) patterns = " *";
  const bool saves = !options.save_as.empty();
  const std::string start =
      (absolute(options.folder).lexically_normal() / options.save_as).string();
  CommandLine zenity{"zenity",
                     "--file-selection",
                     "--title=" + options.title,
                     "--filename=" + start,
                     "--file-filter=Files that suit |" + patterns,
                     "--file-filter=All files | *"};
  if (saves) zenity.insert(zenity.end(), {"--save", "--confirm-overwrite"});
  const CommandLine kdialog{"kdialog",     "--title",
                            options.title, saves ? "--getsavefilename" : "--getopenfilename",
                            start,         "Files that suit (" + patterns.substr(1) + ")"};
  if (DesktopName().find("KDE") != std::string_view::npos) return {kdialog, zenity};
  return {zenity, kdialog};
}

// Both programs print the path, and exit with 1 when they are cancelled.
std::optional<std::filesystem::path> RunDialog(const CommandLine& command,
                                               const std::stop_token& stop) {
  std::vector<const char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](const auto& word) { return word.c_str(); });
  const auto flags = static_cast<GSubprocessFlags>(G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                                   G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  const std::unique_ptr<GSubprocess, decltype(&g_object_unref)> dialog(
      g_subprocess_newv(words.data(), flags, nullptr), g_object_unref);
  if (!dialog) return std::nullopt;
  const std::stop_callback close(stop, [&] { g_subprocess_force_exit(dialog.get()); });
  char* printed = nullptr;
  const bool was_read = g_subprocess_communicate_utf8(dialog.get(), nullptr, nullptr, &printed,
                                                      nullptr, nullptr) != 0;
  const std::unique_ptr<char, decltype(&g_free)> owned(printed, g_free);
  if (stop.stop_requested()) return std::filesystem::path();
  if (!was_read || g_subprocess_get_if_exited(dialog.get()) == 0) return std::nullopt;
  const int status = g_subprocess_get_exit_status(dialog.get());
  if (status > 1) return std::nullopt;
  std::string path = status == 0 ? printed : "";
  if (path.ends_with('\n')) path.pop_back();
  return path;
}

}  // namespace

bool IsOnDesktop() { return !DesktopName().empty(); }

std::optional<std::filesystem::path> AskDesktopForFile(FileDialogOptions options,
                                                       const std::stop_token& stop) {
  std::optional<std::filesystem::path> file;
  for (const CommandLine& command : DialogCommands(options)) {
    if (!file) file = RunDialog(command, stop);
  }
  const bool needs_extension = file && !file->empty() && !file->has_extension() &&
                               !options.save_as.empty() && !options.extensions.empty();
  if (!needs_extension) return file;
  *file += options.extensions.front();
  if (std::error_code ignored; !exists(*file, ignored)) return file;
  // The dialog could not know that this name is taken, so it has not asked before replacing it.
  options.folder = file->parent_path();
  options.save_as = file->filename().string();
  return AskDesktopForFile(options, stop);
}

}  // namespace umpire::overlay
