// Small tools for UTF-8 text.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace umpire::record {

// A byte that is not part of valid UTF-8 gives the character of that number.
[[nodiscard]] std::u32string ToCharacters(std::string_view text);
[[nodiscard]] std::string ToUtf8(std::u32string_view characters);

void ReplaceAll(std::string& text, std::string_view from, std::string_view to);

// Whether a Perl-compatible regular expression matches anywhere in `text`.
[[nodiscard]] bool Matches(const char* pattern, const std::string& text);

[[nodiscard]] constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }

// Gives `visit` each line, without its line feed.
template <typename Visit>
void ForEachLine(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    visit(line);
  }
}

// The number, from 1, of the line that holds the byte at `offset`.
[[nodiscard]] inline int LineAt(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

}  // namespace umpire::record
