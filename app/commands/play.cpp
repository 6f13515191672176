#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/match_parameters.h"
#include "app/match_window.h"
#include "record/match.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {
namespace {

void RunPlay(const Arguments& arguments) {
  session::PlayOptions options{.match = ReadMatchOptions(arguments),
                               .camera = arguments.Optional("--camera").value_or(""),
                               .speed = arguments.Number("--speed").value_or(1),
                               .record = arguments.Has("--record"),
                               .print = true,
                               .json = arguments.Has("--json")};
  if (options.speed <= 0) throw InputError("--speed: 0 would never play. Give 1 for normal speed.");
  if (options.record && options.camera.empty()) {
    throw InputError("--record: there is no camera to record. Name one with --camera.");
  }
  ShowMatch([&] {
    session::MatchOptions& match = options.match;
    if (match.match.empty() && !record::Match::IsMatch(match.game)) {
      match.match = session::NewMatchPath(match.game);
    }
    std::unique_ptr<session::Session> session = session::StartPlay(options, overlay::WakeWindow);
    if (!session->Look(session::kSharedScreen).view.read_only_because.empty()) return session;
    fmt::print(stderr,
               "The match is kept in {}. Give that file to `umpire play` to go on with it.\n",
               (match.match.empty() ? match.game : match.match).string());
    return session;
  });
}

}  // namespace

Subcommand PlayCommand() {
  std::vector<Parameter> parameters = MatchParameters();
  parameters.insert(
      parameters.end(),
      {{.name = "--camera",
        .help = "A device, a stream's URL or a video file. Without it, the map is the table",
        .value_name = "SOURCE"},
       {.name = "--record",
        .help = "Keep the camera's video beside the match",
        .takes = Takes::kNothing},
       {.name = "--speed", .help = "Play a video file this many times as fast", .value_name = "N"},
       JsonParameter()});
  return {.name = "play",
          .summary = "Umpire a game as it is played, or go on with a kept match",
          .example = "umpire play samples/elm-ford/game.yaml --camera 0 -o friday.match",
          .parameters = std::move(parameters),
          .run = RunPlay};
}

}  // namespace umpire::app
