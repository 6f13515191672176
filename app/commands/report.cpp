#include "record/report.h"

#include <fmt/core.h>

#include "app/commands/commands.h"
#include "record/disk.h"
#include "record/match.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {
namespace {

void RunReport(const Arguments& arguments) {
  const std::optional<std::string> output = arguments.Optional("--output");
  if (output && record::Match::IsMatch(*output)) {
    throw InputError(*output +
                     ": this is a match, and is left as it is. Give the report a name that "
                     "ends in .html.");
  }
  const std::string page =
      record::BattleReport(record::Match::OpenReadOnly(arguments.One("MATCH")));
  if (!output) {
    fmt::print("{}", page);
    return;
  }
  record::WriteSafely(*output, page);
  fmt::print(stderr, "Wrote {}. Open it in a browser.\n", *output);
}

}  // namespace

Subcommand ReportCommand() {
  return {.name = "report",
          .summary = "Write a battle report as one HTML page",
          .example = "umpire report battle.match -o report.html",
          .parameters = {{.name = "MATCH", .help = "The match file", .required = true},
                         {.name = "-o,--output",
                          .help = "Where to write it; without this, it is printed",
                          .value_name = "FILE"}},
          .run = RunReport};
}

}  // namespace umpire::app
