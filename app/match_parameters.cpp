#include "app/match_parameters.h"

#include <fmt/core.h>

#include "rules/vocabulary/input_error.h"

namespace umpire::app {

std::vector<Parameter> MatchParameters() {
  return {{.name = "GAME", .help = "The game file, or a match to go on with", .required = true},
          {.name = "-o,--output", .help = "Keep the match in this file", .value_name = "MATCH"},
          LensesParameter(),
          {.name = "--actions",
           .help = "Typed actions, each with a time, to merge with what the camera sees",
           .value_name = "FILE"},
          SeedParameter(),
          {.name = "--neutral-die",
           .help = "The die that the players threw for the round in which the neutrals enter",
           .value_name = "1..6"},
          {.name = "--sequence",
           .help = "`free` judges each move by itself, for a game with no baton",
           .value_name = "baton|free"},
          {.name = "--start",
           .help = "Start the game at this time in the video, as 90 or 1:30",
           .value_name = "SECONDS"}};
}

session::MatchOptions ReadMatchOptions(const Arguments& arguments, std::size_t cameras) {
  session::MatchOptions options{
      .game = arguments.One("GAME"),
      .match = arguments.Optional("--output").value_or(""),
      .lenses = LensFilesFor(arguments, std::max<std::size_t>(cameras, 1)),
      .actions = arguments.Optional("--actions").value_or(""),
      .seed = arguments.WholeNumber("--seed"),
      .warn = Warn};
  if (const auto start = arguments.Optional("--start")) {
    options.start = start->find(':') != std::string::npos ? arguments.Time("--start")
                                                          : Seconds{*arguments.Number("--start")};
  }
  if (const auto face = arguments.Optional("--neutral-die")) {
    if (face->size() != 1 || *face < "1" || *face > "6") {
      throw InputError(
          fmt::format("--neutral-die: cannot use '{}'. Give a number from 1 to 6.", *face));
    }
    options.neutral_die = std::stoi(*face);
  }
  if (const auto word = arguments.Optional("--sequence")) {
    if (*word != "baton" && *word != "free") {
      throw InputError(fmt::format("--sequence: cannot use '{}'. Give baton or free.", *word));
    }
    options.sequence = *word == "free" ? Sequence::kFree : Sequence::kBaton;
  }
  return options;
}

}  // namespace umpire::app
