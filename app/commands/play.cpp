#include <fmt/core.h>

#include <cstdio>
#include <set>

#include "app/commands/commands.h"
#include "app/debug_film_parameter.h"
#include "app/match_parameters.h"
#include "app/match_window.h"
#include "record/match.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {
namespace {

vision::CameraSettings ReadCameraSettings(const Arguments& arguments) {
  vision::CameraSettings settings{.lock = !arguments.Has("--no-camera-lock")};
  const std::optional<std::string> typed = arguments.Optional("--camera-size");
  if (!typed) return settings;
  cv::Size size;
  char more = 0;
  if (std::sscanf(typed->c_str(), "%5dx%5d%c", &size.width, &size.height, &more) != 2 ||
      size.empty()) {
    throw InputError(fmt::format(
        "--camera-size: cannot use '{}'. Give one that `umpire cameras` lists, such as 1920x1080.",
        *typed));
  }
  settings.size = size;
  return settings;
}

void RunPlay(const Arguments& arguments) {
  std::vector<std::string> cameras = arguments.All("--camera");
  std::erase(cameras, "");
  if (std::set(cameras.begin(), cameras.end()).size() < cameras.size())
    throw InputError("--camera: one is named twice. Name each once.");
  session::PlayOptions options{.match = ReadMatchOptions(arguments, cameras.size()),
                               .cameras = cameras,
                               .camera_settings = ReadCameraSettings(arguments),
                               .speed = arguments.Number("--speed").value_or(1),
                               .record = arguments.Has("--record"),
                               .debug_film = arguments.Optional("--debug-film").value_or(""),
                               .print = true,
                               .json = arguments.Has("--json")};
  if (options.speed <= 0) throw InputError("--speed: 0 would never play. Give 1 for normal speed.");
  if (options.record && cameras.empty()) {
    throw InputError("--record: there is no camera to record. Name one with --camera.");
  }
  if (!options.debug_film.empty() && cameras.empty()) {
    throw InputError("--debug-film: there is no camera to film. Name one with --camera.");
  }
  ShowMatch(
      [&] {
        session::MatchOptions& match = options.match;
        if (match.match.empty() && !record::Match::IsMatch(match.game)) {
          match.match = session::NewMatchPath(match.game);
        }
        std::unique_ptr<session::Session> session =
            session::StartPlay(options, overlay::WakeWindow);
        if (!session->SnapshotFor(session::kSharedScreen).view.read_only_because.empty())
          return session;
        fmt::print(stderr,
                   "The match is kept in {}. Give that file to `umpire play`{} to go on with it.\n",
                   (match.match.empty() ? match.game : match.match).string(),
                   cameras.empty() ? "" : ", with the same --camera,");
        return session;
      },
      {}, ReadCompanionOptions(arguments, true));
}

}  // namespace

Subcommand PlayCommand() {
  std::vector<Parameter> parameters = MatchParameters();
  parameters.insert(
      parameters.end(),
      {{.name = "--camera",
        .help = "A device, a stream's URL or a video file; once for each camera. Without it, the "
                "map is the table",
        .takes = Takes::kOneEachTime,
        .value_name = "SOURCE"},
       {.name = "--camera-size",
        .help = "Ask a webcam for this size, and not its best",
        .value_name = "WxH"},
       {.name = "--no-camera-lock",
        .help = "Leave a webcam's focus and exposure automatic",
        .takes = Takes::kNothing},
       {.name = "--record",
        .help = "Keep the camera's video beside the match",
        .takes = Takes::kNothing},
       {.name = "--speed", .help = "Play a video file this many times as fast", .value_name = "N"},
       PhonesParameter(),
       DebugFilmParameter(),
       JsonParameter()});
  std::ranges::copy(SoundParameters(), std::back_inserter(parameters));
  return {.name = "play",
          .summary = "Umpire a game as it is played, or go on with a kept match",
          .example = "umpire play samples/elm-ford/game.yaml --camera 0 -o friday.match",
          .parameters = std::move(parameters),
          .run = RunPlay};
}

}  // namespace umpire::app
