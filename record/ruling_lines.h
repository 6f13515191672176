// Rulings as they are printed. docs/json.md describes the fields.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "rules/game/model/action.h"

namespace umpire {
class History;
struct Game;
struct MatchState;
struct Ruling;
}  // namespace umpire

namespace umpire::record {

// The newest step's ruling and the state after it, as one line of JSON with no line end. With no
// steps yet, that is the ruling on the game. `changed` is from Appended: those earlier rulings are
// listed in `revised`.
[[nodiscard]] std::string LatestRulingJson(const History& history,
                                           const std::vector<StepNumber>& changed = {});

// The two parts of such a line: any ruling without its `state`, and a state by itself.
[[nodiscard]] std::string RulingJson(const Game& game, const MatchState& state,
                                     const Ruling& ruling);
[[nodiscard]] std::string StateJson(const Game& game, const MatchState& state);

// What a line from LatestRulingJson says, for people: one line, and one more, indented, for each
// finding, note and revised ruling. It has no final line end.
[[nodiscard]] std::string RulingText(std::string_view json_line);

// Lines from LatestRulingJson as a spreadsheet, with a header and a row for each.
[[nodiscard]] std::string RulingsCsv(const std::vector<std::string>& json_lines);

// Prints the line itself, or else its RulingText, on standard output, and flushes it.
void PrintRuling(std::string_view json_line, bool as_json);

}  // namespace umpire::record
