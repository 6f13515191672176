#include "record/words.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <numeric>

#include "record/text/strings.h"

namespace umpire::record {
namespace {

bool IsPlainAscii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

// `text` must be valid UTF-8 with no zero in it.
std::string Normalised(const std::string& text,
                       utf8proc_uint8_t* (*form)(const utf8proc_uint8_t*)) {
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
      form(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  if (!result) throw std::bad_alloc();
  return reinterpret_cast<const char*>(result.get());
}

bool IsSpaceOfAnyKind(char32_t character) {
  const auto category = utf8proc_category(static_cast<utf8proc_int32_t>(character));
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZS ||
         category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

// The joiners are not among these: Persian and emoji need them.
bool IsInvisibleMark(char32_t character) {
  return std::u32string_view(U"\u00AD\u200B\u200E\u200F\u2060\uFEFF").find(character) !=
             std::u32string_view::npos ||
         (character >= 0x202A && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069);
}

// The optimal string alignment distance: Levenshtein's, with swaps of neighbours.
std::size_t EditDistance(std::u32string_view a, std::u32string_view b) {
  std::vector<std::size_t> before_last(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(last.begin(), last.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
    before_last.swap(last);
    last.swap(row);
  }
  return last.back();
}

std::u32string Comparable(std::string_view typed) {
  constexpr std::size_t kEnoughToTell = 48;
  return ToCharacters(WordKey(typed.substr(0, 4 * kEnoughToTell))).substr(0, kEnoughToTell);
}

}  // namespace

std::string TidyName(std::string_view typed) {
  std::u32string kept;
  for (const char32_t character : ToCharacters(typed)) {
    if (IsSpaceOfAnyKind(character)) {
      if (!kept.empty() && kept.back() != U' ') kept += U' ';
    } else if (!IsInvisibleMark(character)) {
      kept += character;
    }
  }
  if (kept.ends_with(U' ')) kept.pop_back();
  const std::string tidy = ToUtf8(kept);
  return IsPlainAscii(tidy) ? tidy : Normalised(tidy, utf8proc_NFC);
}

std::string LowerCase(std::string_view typed) {
  std::u32string characters = ToCharacters(TidyName(typed));
  for (char32_t& character : characters) {
    character = static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(character)));
  }
  return ToUtf8(characters);
}

std::string NameKey(std::string_view typed) {
  std::string key = LowerCase(typed);
  if (IsPlainAscii(key)) return key;
  ReplaceAll(key, "´", "'");
  key = Normalised(key, utf8proc_NFKC_Casefold);
  for (const char* quote : {"‘", "’", "′", "ʼ"}) ReplaceAll(key, quote, "'");
  for (const char* quote : {"“", "”", "„"}) ReplaceAll(key, quote, "\"");
  for (const char* dash : {"‐", "–", "—", "−"}) ReplaceAll(key, dash, "-");
  ReplaceAll(key, "ı", "i");  // The capital of both is I.
  return key;
}

std::string WordKey(std::string_view typed) {
  std::string key = NameKey(typed);
  std::ranges::replace(key, ' ', '_');
  std::ranges::replace(key, '-', '_');
  ReplaceAll(key, "center", "centre");
  return key;
}

std::optional<bool> ParseYesOrNo(std::string_view typed) {
  const std::string word = NameKey(typed);
  for (const char* yes : {"true", "yes", "y", "on", "1"}) {
    if (word == yes) return true;
  }
  for (const char* no : {"false", "no", "n", "off", "0"}) {
    if (word == no) return false;
  }
  return std::nullopt;
}

bool IsOneSlipApart(std::string_view a, std::string_view b) {
  constexpr std::size_t kShortestWord = 5;  // Shorter ones are often a slip apart by chance.
  if (std::max(a.size(), b.size()) < kShortestWord) return false;
  if (std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > 4) return false;
  return EditDistance(ToCharacters(a), ToCharacters(b)) == 1;
}

std::optional<std::string> NearestName(std::string_view typed,
                                       const std::vector<std::string>& names) {
  const std::u32string wanted = Comparable(typed);
  std::optional<std::string> nearest;
  std::size_t fewest = std::string::npos;
  for (const std::string& name : names) {
    const std::u32string other = Comparable(name);
    const std::size_t slips = EditDistance(wanted, other);
    const std::size_t shorter = std::min(wanted.size(), other.size());
    const std::size_t longer = std::max(wanted.size(), other.size());
    const bool alike = slips * 5 <= longer * 2 || (slips == 1 && longer == 2);
    const bool part_of_it = shorter >= 3 && (other.find(wanted) != std::u32string::npos ||
                                             wanted.find(other) != std::u32string::npos);
    if ((alike || part_of_it) && slips < fewest) {
      fewest = slips;
      nearest = name;
    }
  }
  return nearest;
}

std::string Suggest(std::string_view typed, const std::vector<std::string>& names) {
  constexpr std::size_t kMostListed = 30;
  if (names.empty()) return "The game has none: add one to the game file.";
  if (const auto nearest = NearestName(typed, names))
    return "Did you mean " + Quoted(*nearest) + "?";
  std::string choices = "Choose from: " + names.front();
  for (std::size_t i = 1; i < std::min(names.size(), kMostListed); ++i) choices += ", " + names[i];
  return choices + (names.size() > kMostListed ? ", and others." : ".");
}

std::string Quoted(std::string_view typed) {
  constexpr std::size_t kLongest = 60;
  const std::u32string characters = ToCharacters(TidyName(typed.substr(0, 8 * kLongest)));
  return "'" + ToUtf8(characters.substr(0, kLongest)) + (characters.size() > kLongest ? "…'" : "'");
}

}  // namespace umpire::record
