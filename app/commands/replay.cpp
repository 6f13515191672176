#include "app/commands/commands.h"
#include "app/match_window.h"

namespace umpire::app {

Subcommand ReplayCommand() {
  return {.name = "replay",
          .summary = "Look back over a kept match, measure in it, and correct it",
          .example = "umpire replay elm-ford.match",
          .parameters = {{.name = "MATCH", .help = "The match file", .required = true},
                         PhonesParameter()},
          .run = [](const Arguments& arguments) {
            ShowMatch(
                [&] { return session::StartReplay(arguments.One("MATCH"), overlay::WakeWindow); },
                {}, ReadCompanionOptions(arguments, false));
          }};
}

}  // namespace umpire::app
