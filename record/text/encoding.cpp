#include "record/text/encoding.h"

#include <fmt/core.h>
#include <glib.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "record/text/strings.h"
#include "record/words.h"

namespace umpire::record {
namespace {

std::string Converted(std::string_view bytes, const std::string& encoding) {
  std::string text;
  return icu::UnicodeString(bytes.data(), static_cast<int>(bytes.size()), encoding.c_str())
      .toUTF8String(text);
}

// ICU's guesses at code pages are not used. On short lists of regiments it took 8% of those in
// Windows-1252 for another, and missed nearly all of those in Cyrillic.
std::optional<std::string> DetectWideUnicode(std::string_view bytes) {
  constexpr int kConfidenceOfAnyText = 25;
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  const std::string start(bytes.substr(0, 1024));
  ucsdet_setText(detector.getAlias(), start.data(), static_cast<int>(start.size()), &status);
  int count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  for (const UCharsetMatch* match : std::span(matches, count)) {
    std::string name = ucsdet_getName(match, &status);
    if (name.starts_with("UTF-") && name != "UTF-8" &&
        ucsdet_getConfidence(match, &status) > kConfidenceOfAnyText) {
      return name;
    }
  }
  return std::nullopt;
}

// Line by line, since a file that two editors have added to may hold both.
std::string FromUtf8OrWestern(std::string_view bytes, Diagnostics& diagnostics, bool strict) {
  // No western word has so many accented letters in a row, or one of these signs among its letters.
  const char* garbled =
      strict ? R"([À-ÿ]{4}|[£¥¯³¬¦¶]\pL\pL|\pL[£¥¯¹³¼¾¿¬¦¶]\pL|[\x80-\x9F])" : "[À-ÿ]{5}";
  g_autoptr(GRegex) pattern = g_regex_new(garbled, {}, {}, nullptr);
  std::string text;
  int number = 0;
  bool warned = false;
  ForEachLine(bytes, [&](std::string_view line) {
    if (++number > 1) text += '\n';
    const char* first_invalid = nullptr;
    if (g_utf8_validate_len(line.data(), line.size(), &first_invalid)) {
      text += line;
      return;
    }
    const std::string western = Converted(line, "windows-1252");
    const std::size_t from = std::max<std::ptrdiff_t>(first_invalid - line.data() - 20, 0);
    const auto sample = [&] { return Quoted(Converted(line.substr(from, 60), "windows-1252")); };
    if (g_regex_match(pattern, western.c_str(), {}, nullptr)) {
      diagnostics.Stop(number, fmt::format("cannot tell which alphabet {} is in. Save the file as "
                                           "UTF-8{}.",
                                           sample(),
                                           strict ? ", or name its code page to `umpire import`, "
                                                    "as in --encoding windows-1250"
                                                  : ""));
    }
    if (!std::exchange(warned, true)) {
      diagnostics.Warn(number, "this is read as Windows-1252: " + sample() +
                                   ". If those are the wrong letters, save the file as UTF-8.");
    }
    text += western;
  });
  return bytes.ends_with('\n') ? text + '\n' : text;
}

bool IsControlByte(char c) { return c >= '\0' && c < ' ' && c != '\t' && c != '\n'; }

}  // namespace

std::string DecodeText(std::string_view bytes, Diagnostics& diagnostics,
                       const DecodeOptions& options) {
  const auto encoding = options.encoding.empty() ? DetectWideUnicode(bytes) : options.encoding;
  std::string text = encoding ? Converted(bytes, *encoding) : std::string(bytes);
  if (text.empty() && !bytes.empty()) {
    diagnostics.Stop(0, fmt::format("there is no encoding called {}. Name one such as "
                                    "windows-1250, windows-1251, macintosh or shift_jis.",
                                    Quoted(options.encoding)));
  }
  // DOS ends a file with Ctrl-Z, and some exporters pad it with zeros.
  while (text.ends_with('\x1A') || text.ends_with('\0')) text.pop_back();
  ReplaceAll(text, "\uFEFF", "");
  for (const char* line_end : {"\r\r\n", "\r\n", "\r", "\f"}) ReplaceAll(text, line_end, "\n");
  if (std::ranges::any_of(text, IsControlByte) || text.starts_with("{\\rtf")) {
    diagnostics.Stop(0,
                     "this is not a plain text file. Check that it is the right file; if it is "
                     "from a word processor or a spreadsheet, save it as plain text or CSV.");
  }
  return FromUtf8OrWestern(text, diagnostics, options.strict);
}

}  // namespace umpire::record
