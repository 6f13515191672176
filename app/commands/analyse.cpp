#include "app/analysis.h"
#include "app/commands/commands.h"
#include "app/debug_film_parameter.h"
#include "app/match_parameters.h"

namespace umpire::app {

Subcommand AnalyseCommand() {
  std::vector<Parameter> parameters = MatchParameters();
  parameters.push_back({.name = "VIDEO",
                        .help = "The recording, in one file or several in order",
                        .takes = Takes::kSeveral,
                        .required = true});
  parameters.push_back({.name = "--view",
                        .help = "Another camera's recording of the same game; once for each",
                        .takes = Takes::kOneEachTime,
                        .value_name = "VIDEO"});
  parameters.push_back(DebugFilmParameter());
  parameters.push_back(JsonParameter());
  return {
      .name = "analyse",
      .summary = "Follow a recorded game, and rule on it",
      .example =
          "umpire analyse samples/elm-ford/game.yaml samples/elm-ford/game.mp4 -o elm-ford.match",
      .parameters = parameters,
      .run = [](const Arguments& arguments) {
        const std::vector<std::string>& videos = arguments.All("VIDEO");
        const std::vector<std::string>& views = arguments.All("--view");
        Analyse(ReadMatchOptions(arguments, 1 + views.size()),
                {{videos.begin(), videos.end()}, {views.begin(), views.end()}},
                arguments.Has("--json"), arguments.Optional("--debug-film").value_or(""));
      }};
}

}  // namespace umpire::app
