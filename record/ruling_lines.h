// Rulings as text and CSV. They are made from the JSON line, so that a kept match shows just what
// was said at the time, whatever the rules now say.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "record/ruling_json.h"

namespace umpire::record {

// What a line from LatestRulingJson says, for people: one line, and one more, indented, for each
// finding, note and revised ruling. It has no final line end.
[[nodiscard]] std::string RulingText(std::string_view json_line);

// Lines from LatestRulingJson as a spreadsheet, with a header and a row for each.
[[nodiscard]] std::string RulingsCsv(const std::vector<std::string>& json_lines);

// Prints the line itself, or else its RulingText, on standard output, and flushes it.
void PrintRuling(std::string_view json_line, bool as_json);

}  // namespace umpire::record
