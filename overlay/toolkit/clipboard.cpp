#include "overlay/toolkit/clipboard.h"

#include <gio/gio.h>

#include <memory>
#include <vector>

#include "platform/desktop.h"
#include "rules/vocabulary/input_error.h"
#include "session/setup/game_saving.h"
#include "vision/stills/codecs.h"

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
  platform::Pasted pasted = platform::ReadClipboard();
  if (!pasted.file.empty()) return pasted.file;
  if (pasted.width > 0) {
    const int rows = static_cast<int>(pasted.bgra.size() / 4) / pasted.width;
    pasted.png = vision::EncodePng({rows, pasted.width, CV_8UC4, pasted.bgra.data()});
  }
  if (pasted.png.empty()) {
    throw InputError("Nothing to paste. Copy a photo's file; or the picture itself" +
                     std::string(platform::kHabits.to_paste_pictures) + ".");
  }
  const char* pictures = g_get_user_special_dir(G_USER_DIRECTORY_PICTURES);
  const std::filesystem::path folder = pictures != nullptr ? pictures : g_get_home_dir();
  return session::WriteUnderFreeName(folder / "pasted-photo.png", pasted.png);
}

}  // namespace umpire::overlay
