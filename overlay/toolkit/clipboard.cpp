#include "overlay/toolkit/clipboard.h"

#include <gio/gio.h>

#include <memory>
#include <vector>

#include "rules/vocabulary/input_error.h"
#include "session/setup/game_saving.h"

namespace umpire::overlay {
namespace {

std::filesystem::path FileNamedIn(std::string text) {
  text = text.substr(0, text.find_first_of("\r\n"));
  const std::unique_ptr<char, decltype(&g_free)> named(
      g_filename_from_uri(text.c_str(), nullptr, nullptr), g_free);
  std::filesystem::path file = named ? named.get() : text;
  std::error_code not_a_file;
  return file.is_absolute() && is_regular_file(file, not_a_file) ? file : "";
}

// Empty if the program is missing, or fails.
std::string OutputOf(const std::vector<const char*>& words) {
  const auto flags = static_cast<GSubprocessFlags>(G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                                   G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  const std::unique_ptr<GSubprocess, decltype(&g_object_unref)> program(
      g_subprocess_newv(words.data(), flags, nullptr), g_object_unref);
  GBytes* printed = nullptr;
  if (!program ||
      g_subprocess_communicate(program.get(), nullptr, nullptr, &printed, nullptr, nullptr) == 0) {
    return "";
  }
  const std::unique_ptr<GBytes, decltype(&g_bytes_unref)> owned(printed, g_bytes_unref);
  gsize size = 0;
  const auto* bytes = static_cast<const char*>(g_bytes_get_data(printed, &size));
  return size > 0 && g_subprocess_get_successful(program.get()) != 0 ? std::string(bytes, size)
                                                                     : "";
}

}  // namespace

// GLFW reads only text from the clipboard.
std::filesystem::path PastedFile(const std::string& text) {
  if (std::filesystem::path file = FileNamedIn(text); !file.empty()) return file;
  for (const std::vector<const char*>& reader :
       {std::vector<const char*>{"wl-paste", "--type", "image/png", nullptr},
        {"xclip", "-selection", "clipboard", "-target", "image/png", "-out", nullptr}}) {
    const std::string bytes = OutputOf(reader);
    if (!bytes.starts_with("\x89PNG")) continue;
    const char* pictures = g_get_user_special_dir(G_USER_DIRECTORY_PICTURES);
    const std::filesystem::path folder = pictures != nullptr ? pictures : g_get_home_dir();
    return session::WriteUnderFreeName(folder / "pasted-photo.png", bytes);
  }
  throw InputError(
      "Nothing to paste. Copy a photo's file; or the picture itself, which needs xclip or "
      "wl-clipboard.");
}

}  // namespace umpire::overlay
