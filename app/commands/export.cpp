#include <fmt/core.h>

#include "app/commands/commands.h"
#include "app/progress.h"
#include "platform/process.h"
#include "rules/vocabulary/input_error.h"
#include "session/film/replay_film.h"

namespace umpire::app {
namespace {

void RunExport(const Arguments& arguments) {
  const std::filesystem::path match = arguments.One("MATCH");
  const std::string film =
      arguments.Optional("--output").value_or(match.stem().string() + "-film.mp4");
  const session::FilmStretch stretch{arguments.Time("--from").value_or(0_s), arguments.Time("--to"),
                                     arguments.Has("--moves")};
  platform::CatchInterrupts();
  std::optional<Progress> progress;
  const auto show = [&](Seconds made, Seconds whole) {
    if (!progress) progress.emplace(0_s, whole, "Made");
    progress->Reached(made);
    return !platform::Interrupted();
  };
  const std::optional<Seconds> length = ExportFilm(match, stretch, film, show, Warn);
  progress.reset();
  if (!length) throw std::runtime_error("Stopped. No film was written.");
  fmt::print("Wrote {}, {} long.\n", film, FormatClock(*length));
}

}  // namespace

Subcommand ExportCommand() {
  return {
      .name = "export",
      .summary = "Make an MP4 of a kept match, with the overlay drawn on it",
      .example = "umpire export elm-ford.match --moves --to 0:15 -o moves.mp4",
      .parameters = {{.name = "MATCH", .help = "The match file", .required = true},
                     {.name = "-o,--output",
                      .help = "The film to write (default: MATCH-film.mp4)",
                      .value_name = "FILE"},
                     {.name = "--from", .help = "Begin here, as 90 or 1:30", .value_name = "TIME"},
                     {.name = "--to", .help = "End here", .value_name = "TIME"},
                     {.name = "--moves",
                      .help = "Cut out the waiting between moves",
                      .takes = Takes::kNothing}},
      .run = RunExport};
}

}  // namespace umpire::app
