#include "session/debug_film.h"

#include <fmt/core.h>

#include <string_view>
#include <system_error>
#include <utility>

#include "record/output_file.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::session {
namespace {

// In the film's header, which tells it from a video of a game.
constexpr const char* kDebugFilmTitle = "Umpire debug film";

std::filesystem::path ClearedForDebugFilm(const std::filesystem::path& file,
                                          const MatchOptions& options,
                                          std::vector<std::string> inputs) {
  for (const std::filesystem::path& lens : options.lenses) inputs.push_back(lens.string());
  for (const auto& input : {options.game, options.match, options.actions}) {
    if (!input.empty()) inputs.push_back(input.string());
  }
  const auto has_title = [](std::string_view start) {
    return start.find(kDebugFilmTitle) != std::string_view::npos;
  };
  const record::OutputFile guarded(file, {"a debug film", has_title}, inputs);
  if (file.extension() != ".mp4" && file.extension() != ".mkv") {
    throw InputError(fmt::format(
        "{}: a debug film is MP4 or Matroska. End its name with .mp4 or .mkv.", file.string()));
  }
  std::error_code left_for_the_recorder;
  if (is_regular_file(file, left_for_the_recorder)) remove(file, left_for_the_recorder);
  return file;
}

}  // namespace

DebugFilm::DebugFilm(const std::filesystem::path& file, const MatchOptions& options,
                     const std::vector<std::string>& sources)
    : recorder_(ClearedForDebugFilm(file, options, sources), kDebugFilmTitle) {}

void DebugFilm::Add(const vision::Tracker& tracker) {
  const std::optional<Seconds> time = tracker.LastLookedAt();
  if (time && time != std::exchange(last_added_, time))
    recorder_.Add({*time, tracker.DebugPicture()});
}

}  // namespace umpire::session
