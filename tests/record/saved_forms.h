#pragma once

#include <string>
#include <utility>
#include <vector>

#include "record/text/strings.h"

namespace umpire::record {

inline std::string Replaced(std::string text, std::string_view from, std::string_view to) {
  ReplaceAll(text, from, to);
  return text;
}

// For text within the Basic Multilingual Plane. A width of 1 is Latin-1, part of Windows-1252.
inline std::string InCodeUnits(const std::string& text, int width, bool big_endian) {
  std::string bytes;
  for (const char32_t character : ToCharacters(text)) {
    for (int i = 0; i < width; ++i) {
      bytes += static_cast<char>(character >> 8 * (big_endian ? width - 1 - i : i) & 0xFF);
    }
  }
  return bytes;
}

// One text as different editors and systems save it, each with a name.
inline std::vector<std::pair<std::string, std::string>> SavedForms(const std::string& text) {
  const std::string windows = Replaced(text, "\n", "\r\n");
  std::vector<std::pair<std::string, std::string>> forms{
      {"a byte-order mark", "\uFEFF" + text},
      {"Windows line ends", windows},
      {"old Mac line ends", Replaced(text, "\n", "\r")},
      {"no last line end", text.substr(0, text.size() - 1)},
      {"Ctrl-Z at the end", windows + "\x1A"},
      {"UTF-16 from Notepad", InCodeUnits("\uFEFF" + windows, 2, false)},
      {"big-endian UTF-16", InCodeUnits("\uFEFF" + text, 2, true)},
      {"UTF-16 with no mark", InCodeUnits(text, 2, false)},
      {"big-endian UTF-16 with no mark", InCodeUnits(text, 2, true)},
      {"zeros at the end", text + std::string(9, '\0')},
      {"UTF-32", InCodeUnits("\uFEFF" + text, 4, false)},
      {"spaces at line ends", Replaced(text, "\n", " \t \n")},
      {"blank lines", Replaced(text, "\n", "\n\n")},
      {"accents apart from their letters", Replaced(text, "ä", "a\u0308")}};
  if (ToUtf8(ToCharacters(InCodeUnits(text, 1, false))) == text) {
    forms.emplace_back("Windows-1252", InCodeUnits(windows, 1, false));
  }
  return forms;
}

}  // namespace umpire::record
