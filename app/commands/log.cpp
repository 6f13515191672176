#include <fmt/core.h>

#include "app/commands/commands.h"
#include "record/match.h"
#include "record/ruling_lines.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {
namespace {

void RunLog(const Arguments& arguments) {
  const bool json = arguments.Has("--json");
  const bool csv = arguments.Has("--csv");
  if (json && csv) throw InputError("--json and --csv cannot go together. Choose one.");
  const std::vector<std::string> rulings =
      record::Match::OpenReadOnly(arguments.One("MATCH")).Rulings();
  if (csv) {
    fmt::print("{}", record::RulingsCsv(rulings));
    return;
  }
  for (const std::string& ruling : rulings) record::PrintRuling(ruling, json);
}

}  // namespace

Subcommand LogCommand() {
  return {
      .name = "log",
      .summary = "Print a kept match's rulings",
      .example = "umpire log battle.match --csv",
      .parameters = {{.name = "MATCH", .help = "The match file", .required = true},
                     JsonParameter(),
                     {.name = "--csv", .help = "Print a spreadsheet", .takes = Takes::kNothing}},
      .run = RunLog};
}

}  // namespace umpire::app
