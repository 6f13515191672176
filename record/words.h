// Names and words as people type them. All text is UTF-8.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace umpire::record {

// A name as it is kept: composed (NFC), without invisible marks or spaces at its ends, and with
// each run of spaces of any kind made one plain space.
[[nodiscard]] std::string TidyName(std::string_view typed);

// Two names are the same name when these are equal: it ignores letter case in any script, stray
// spaces, and the style of quotes and dashes. No two things of a kind in a game have the same one.
[[nodiscard]] std::string NameKey(std::string_view typed);

// As NameKey, for a file's own keys and words, in which a space or a hyphen is an underscore.
[[nodiscard]] std::string WordKey(std::string_view typed);

// `true`, `Yes`, `on`, `1` and their opposites. Returns nullopt for anything else.
[[nodiscard]] std::optional<bool> ParseYesOrNo(std::string_view typed);

// The one of `names` that takes the fewest slips of the keyboard to become `typed`. Returns
// nullopt if none is like it at all.
[[nodiscard]] std::optional<std::string> NearestName(std::string_view typed,
                                                     const std::vector<std::string>& names);

// Whether two different words are one slip apart, so that one is likely a misspelling.
[[nodiscard]] bool IsOneSlipApart(std::string_view a, std::string_view b);

// Tidied, and in lower case in any script.
[[nodiscard]] std::string LowerCase(std::string_view typed);

// A sentence that helps after a wrong name: "Did you mean 'Hussars'?", or else the choices.
[[nodiscard]] std::string Suggest(std::string_view typed, const std::vector<std::string>& names);

// A user's text in quotes, for a message: on one line, and cut short if it is long.
[[nodiscard]] std::string Quoted(std::string_view typed);

}  // namespace umpire::record
