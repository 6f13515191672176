#pragma once

#include <string>

namespace umpire::record {

class Match;

// A battle report as one HTML page that runs no script and loads nothing. It tells the play as it
// stands after every correction. Throws InputError if the match is damaged.
[[nodiscard]] std::string BattleReport(const Match& match);

}  // namespace umpire::record
