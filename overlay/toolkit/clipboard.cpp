#include "overlay/toolkit/clipboard.h"

#include <gio/gio.h>

#include <memory>
#include <vector>

#include "overlay/toolkit/helper_program.h"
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

}  // namespace

// GLFW reads only text from the clipboard.
std::filesystem::path PastedFile(const std::string& text) {
  if (std::filesystem::path file = FileNamedIn(text); !file.empty()) return file;
  for (const std::vector<std::string>& reader :
       {std::vector<std::string>{"wl-paste", "--type", "image/png"},
        {"xclip", "-selection", "clipboard", "-target", "image/png", "-out"}}) {
    const std::string bytes = OutputOf(reader).value_or("");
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
