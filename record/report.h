#pragma once

#include <string>
#include <string_view>

namespace umpire::record {

class Match;

// A battle report as one HTML page that runs no script and loads nothing. It tells the play as it
// stands after every correction. Throws InputError if the match is damaged.
[[nodiscard]] std::string BattleReport(const Match& match);

// Whether a file that begins with `start` is a page from BattleReport.
[[nodiscard]] bool IsBattleReport(std::string_view start);

}  // namespace umpire::record
