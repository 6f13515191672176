#include "record/ruling_lines.h"

#include <fmt/core.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "record/limits.h"
#include "record/text/strings.h"
#include "record/words.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::record {
namespace {

using Json = nlohmann::ordered_json;

Json ParseRulingLine(std::string_view line) {
  const auto refuse = [&] {
    return InputError(
        fmt::format("The match is damaged: {} is not a ruling. Use another copy.", Quoted(line)));
  };
  const auto limit_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > static_cast<int>(limit::kNesting)) throw refuse();
    return true;
  };
  Json json = Json::parse(line, limit_depth, false);
  if (!json.is_object()) throw refuse();
  return json;
}

// Null if there is no such field.
const Json& Field(const Json& json, const char* name) {
  static const Json kNothing;
  const auto found = json.find(name);
  return found != json.end() ? *found : kNothing;
}

// On one line, and with nothing in it that a terminal would obey.
std::string Shown(const Json& value) {
  if (value.is_null()) return "";
  return value.is_string() ? TidyName(value.get<std::string>()) : value.dump();
}

std::string ShownField(const Json& json, const char* name) { return Shown(Field(json, name)); }

template <typename Describe>
std::string JoinItems(const Json& items, const char* between, Describe describe) {
  std::string text;
  for (const Json& item : items) text += (text.empty() ? "" : between) + describe(item);
  return text;
}

std::string JoinField(const Json& items, const char* name, const char* between) {
  return JoinItems(items, between, [&](const Json& item) { return ShownField(item, name); });
}

std::string DiceText(const Json& ruling) {
  return JoinItems(Field(ruling, "dice"), ", ", [](const Json& die) {
    // A counter's own name could give a dummy away to the other side.
    return fmt::format("{}: {}{}", ShownField(die, die.contains("label") ? "label" : "for"),
                       ShownField(die, "die"),
                       Field(die, "by_program") == true ? " (rolled by Umpire)" : "");
  });
}

std::string VerdictText(const Json& ruling) {
  std::string verdict = ShownField(ruling, "verdict");
  if (Field(ruling, "recorded") == true) return "recorded";
  if (verdict == "illegal") return "ILLEGAL";
  return verdict == "close" ? "CLOSE" : verdict;
}

// A spreadsheet runs a cell that starts like a formula. An apostrophe in front makes it text.
std::string TextCell(std::string text) {
  if (text.find_first_of("=+-@") == 0) text.insert(0, "'");
  // Where the list separator is a semicolon, that ends a cell too.
  for (const std::string start : {"=", "+", "-", "@"}) ReplaceAll(text, ";" + start, "; " + start);
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  ReplaceAll(text, "\"", "\"\"");
  return '"' + text + '"';
}

std::string Cell(const Json& value) {
  return value.is_number() ? value.dump() : TextCell(Shown(value));
}

std::vector<std::pair<const char*, std::string>> CsvRow(const Json& ruling) {
  const Json& state = Field(ruling, "state");
  const Json& at = Field(ruling, "at");
  const bool has_place = at.is_array() && at.size() == 2;
  const auto cell = [&](const char* name) { return std::pair(name, Cell(Field(ruling, name))); };
  return {cell("step"),
          cell("time_s"),
          {"round", Cell(Field(state, "round"))},
          {"phase", Cell(Field(state, "phase"))},
          {"baton", Cell(Field(state, "baton"))},
          cell("action"),
          cell("unit"),
          {"x_mm", has_place ? Cell(at[0]) : ""},
          {"y_mm", has_place ? Cell(at[1]) : ""},
          cell("facing"),
          cell("length_mm"),
          cell("plus_minus_mm"),
          cell("verdict"),
          {"rules", TextCell(JoinField(Field(ruling, "findings"), "rule", " "))},
          cell("text"),
          {"findings", TextCell(JoinField(Field(ruling, "findings"), "text", " "))},
          {"notes", TextCell(JoinField(Field(ruling, "notes"), "text", " "))},
          {"dice", TextCell(DiceText(ruling))},
          {"revised", TextCell(JoinField(Field(ruling, "revised"), "step", " "))}};
}

}  // namespace

std::string RulingText(std::string_view json_line) {
  const Json ruling = ParseRulingLine(json_line);
  constexpr Seconds kLongestClock{1e9};  // A damaged match may hold any number.
  const Json& time = Field(ruling, "time_s");
  const std::string clock =
      time.is_number() ? FormatClock(std::min(Seconds{time.get<double>()}, kLongestClock)) : "";
  const std::string start =
      fmt::format("{:>4} {:>7}  {:<8} ", ShownField(ruling, "step"), clock, VerdictText(ruling));
  std::string text = start + ShownField(ruling, "text");
  const auto add = [&](const std::string& line) {
    text += '\n' + std::string(start.size(), ' ') + line;
  };
  // To obey just one of several findings may leave the move illegal.
  if (Field(ruling, "findings").size() > 1 && ruling.contains("remedy")) {
    add("= " + ShownField(Field(ruling, "remedy"), "text"));
  }
  for (const Json& finding : Field(ruling, "findings")) {
    add(fmt::format("! {} [{}]", ShownField(finding, "text"), ShownField(finding, "rule")));
  }
  for (const Json& note : Field(ruling, "notes")) {
    add(fmt::format("- {} [{}]", ShownField(note, "text"), ShownField(note, "rule")));
  }
  if (const std::string dice = DiceText(ruling); !dice.empty()) add("- Dice for " + dice + ".");
  for (const Json& revised : Field(ruling, "revised")) {
    const std::string why = JoinField(Field(revised, "findings"), "text", " ");
    const bool explain = !why.empty() && Field(revised, "overruled").is_null();
    add(fmt::format("> Step {} is now {}: {}", ShownField(revised, "step"), VerdictText(revised),
                    explain ? why : ShownField(revised, "text")));
  }
  return text;
}

std::string RulingsCsv(const std::vector<std::string>& json_lines) {
  std::string csv;
  const auto end_row = [&] { csv.replace(csv.size() - 1, 1, "\r\n"); };
  for (const auto& [column, cell] : CsvRow(Json::object())) csv.append(column) += ',';
  end_row();
  for (const std::string& line : json_lines) {
    for (const auto& [column, cell] : CsvRow(ParseRulingLine(line))) csv.append(cell) += ',';
    end_row();
  }
  return csv;
}

void PrintRuling(std::string_view json_line, bool as_json) {
  fmt::print("{}\n", as_json ? std::string(json_line) : RulingText(json_line));
  if (std::fflush(stdout) != 0) throw std::runtime_error("The rulings could not be written.");
}

}  // namespace umpire::record
