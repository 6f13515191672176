#include "record/encoding.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <optional>

#include "rules/vocabulary/input_error.h"

namespace umpire::record {
namespace {

constexpr char32_t kReplacement = U'\uFFFD';

char32_t FromWindows1252(char byte) {
  constexpr std::u32string_view kFrom0x80 =
      U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  const auto code = static_cast<unsigned char>(byte);
  return code >= 0x80 && code < 0xA0 ? kFrom0x80[code - 0x80] : code;
}

void AppendUtf8(std::string& text, char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  auto code = static_cast<utf8proc_int32_t>(character);
  if (!utf8proc_codepoint_valid(code)) code = kReplacement;
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code, bytes.data()));
}

struct TakenCharacter {
  char32_t character;
  bool was_utf8;
};

TakenCharacter TakeCharacter(std::string_view& bytes) {
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                                       static_cast<utf8proc_ssize_t>(bytes.size()), &code);
  const char first = bytes.front();
  bytes.remove_prefix(length > 0 ? length : 1);
  if (length > 0) return {static_cast<char32_t>(code), true};
  return {FromWindows1252(first), false};
}

struct WideForm {
  std::size_t width;
  bool big_endian;
};

std::optional<WideForm> WideFormOf(std::string_view bytes) {
  using std::string_view_literals::operator""sv;
  if (bytes.starts_with("\xFF\xFE\0\0"sv)) return WideForm{4, false};
  if (bytes.starts_with("\0\0\xFE\xFF"sv)) return WideForm{4, true};
  if (bytes.starts_with("\xFF\xFE")) return WideForm{2, false};
  if (bytes.starts_with("\xFE\xFF")) return WideForm{2, true};
  // With no mark, UTF-16 shows in the zero byte that goes with each Latin letter and digit.
  const std::string_view start = bytes.substr(0, 4096);
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
  const auto [fewer, more] = std::minmax(zeros[0], zeros[1]);
  if (more * 8 > start.size() && fewer * 8 < more) return WideForm{2, zeros[0] > zeros[1]};
  return std::nullopt;
}

std::string FromWide(std::string_view bytes, WideForm form) {
  const auto unit = [&](std::size_t at) {
    char32_t value = 0;
    for (std::size_t i = 0; i < form.width && at + form.width <= bytes.size(); ++i) {
      const char byte = bytes[at + (form.big_endian ? i : form.width - 1 - i)];
      value = value << 8 | static_cast<unsigned char>(byte);
    }
    return value;
  };
  std::string text;
  for (std::size_t at = 0; at + form.width <= bytes.size(); at += form.width) {
    char32_t character = unit(at);
    const char32_t next = unit(at + form.width);
    if (character >> 10 == 0xD800 >> 10 && next >> 10 == 0xDC00 >> 10) {
      character = 0x10000 + ((character & 0x3FF) << 10 | (next & 0x3FF));
      at += form.width;
    }
    AppendUtf8(text, character);
  }
  return text;
}

std::string FromNarrow(std::string_view bytes, std::string_view name) {
  std::size_t utf8 = 0;
  std::size_t legacy = 0;
  std::size_t letters_in_a_row = 0;
  for (std::string_view rest = bytes; !rest.empty();) {
    const auto [character, was_utf8] = TakeCharacter(rest);
    utf8 += was_utf8 && character > 0x7F ? 1 : 0;
    legacy += was_utf8 ? 0 : 1;
    const bool accented = !was_utf8 && character >= U'À' && character <= U'ÿ';
    letters_in_a_row = accented ? letters_in_a_row + 1 : 0;
    // No western word has so many, so this is the code page of some other script.
    if (letters_in_a_row == 5) {
      throw InputError(fmt::format(
          "{}:{}: cannot tell which alphabet these letters are in. Save the file as UTF-8.", name,
          1 + std::count(bytes.begin(), bytes.end() - rest.size(), '\n')));
    }
  }
  if (utf8 >= legacy) return MendUtf8(bytes);
  std::string text;
  for (const char byte : bytes) AppendUtf8(text, FromWindows1252(byte));
  return text;
}

bool IsControlByte(char c) { return c >= '\0' && c < ' ' && c != '\t' && c != '\n' && c != '\r'; }

void RefuseUnlessPlainText(std::string_view text, std::string_view name) {
  if (std::ranges::any_of(text, IsControlByte) || text.starts_with("{\\rtf")) {
    throw InputError(fmt::format(
        "{}: this is not a plain text file. Check that it is the right file; if it is from a word "
        "processor or a spreadsheet, save it as plain text or CSV.",
        name));
  }
}

}  // namespace

std::string DecodeText(std::string_view bytes, std::string_view name) {
  const std::optional<WideForm> wide = WideFormOf(bytes);
  std::string text = wide ? FromWide(bytes, *wide) : std::string(bytes);
  // DOS ends a file with Ctrl-Z, and some exporters pad it with zeros.
  while (text.ends_with('\x1A') || text.ends_with('\0')) text.pop_back();
  ReplaceAll(text, "\f", "\n");
  RefuseUnlessPlainText(text, name);
  ReplaceAll(text, "\uFEFF", "");
  if (!wide) text = FromNarrow(text, name);
  for (const char* line_end : {"\r\r\n", "\r\n", "\r"}) ReplaceAll(text, line_end, "\n");
  return text;
}

std::string MendUtf8(std::string_view bytes) {
  if (std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80; })) {
    return std::string(bytes);
  }
  std::string text;
  while (!bytes.empty()) AppendUtf8(text, TakeCharacter(bytes).character);
  return text;
}

std::u32string ToCharacters(std::string_view text) {
  std::u32string characters;
  while (!text.empty()) characters += TakeCharacter(text).character;
  return characters;
}

std::string ToUtf8(std::u32string_view characters) {
  std::string text;
  for (const char32_t character : characters) AppendUtf8(text, character);
  return text;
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
