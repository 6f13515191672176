#include "record/text/strings.h"

#include <glib.h>
#include <utf8proc.h>

#include <array>

namespace umpire::record {

std::u32string ToCharacters(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(bytes, std::ssize(text), &code);
    characters += static_cast<char32_t>(length > 0 ? code : *bytes);
    text.remove_prefix(length > 0 ? length : 1);
  }
  return characters;
}

std::string ToUtf8(std::u32string_view characters) {
  std::string text;
  for (const char32_t character : characters) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto code = static_cast<utf8proc_int32_t>(character);
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
  }
  return text;
}

bool Matches(const char* pattern, const std::string& text) {
  return g_regex_match_simple(pattern, text.c_str(), {}, {});
}

void ReplaceAll(std::string& text, std::string_view from, std::string_view to) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  if (done > 0) text = result.append(text, done);
}

}  // namespace umpire::record
