// From the bytes that editors and spreadsheets save to UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace umpire::record {

// Reads UTF-8, UTF-16, UTF-32 and Windows-1252, with or without a byte-order mark, and makes every
// line end a line feed. Throws InputError, naming `name`, for bytes that are none of these.
[[nodiscard]] std::string DecodeText(std::string_view bytes, std::string_view name);

// Keeps what is valid UTF-8, and reads any other byte as Windows-1252.
[[nodiscard]] std::string MendUtf8(std::string_view bytes);

// The characters of text, as MendUtf8 reads them.
[[nodiscard]] std::u32string ToCharacters(std::string_view text);
[[nodiscard]] std::string ToUtf8(std::u32string_view characters);

void ReplaceAll(std::string& text, std::string_view from, std::string_view to);

[[nodiscard]] constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }

}  // namespace umpire::record
