#include "record/report.h"

#include <fmt/core.h>

#include "app/commands/commands.h"
#include "record/match.h"
#include "record/output_file.h"

namespace umpire::app {
namespace {

void RunReport(const Arguments& arguments) {
  const std::string& match = arguments.One("MATCH");
  std::optional<record::OutputFile> output;
  if (const auto file = arguments.Optional("--output")) {
    output = record::OutputFile(*file, {"a battle report", record::IsBattleReport}, {match});
  }
  const std::string page = record::BattleReport(record::Match::OpenReadOnly(match));
  if (!output) {
    fmt::print("{}", page);
    return;
  }
  output->Write(page);
  fmt::print(stderr, "Wrote {}. Open it in a browser.\n", output->Path().string());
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
