// A stretch of a match as an MP4, with the overlay drawn on it.
#pragma once

#include <filesystem>
#include <functional>

#include "session/film/film_stretch.h"

namespace umpire::session {

// Told how much of the film is made, and its whole length. It returns whether to go on.
using FilmProgress = std::function<bool(Seconds made, Seconds whole)>;

// The film appears whole or not at all, and replaces only an earlier one that Umpire exported.
// Returns its length, or nullopt if it was stopped. Throws InputError for a bad match, name or
// stretch, and std::runtime_error if the disk fails.
std::optional<Seconds> ExportFilm(const std::filesystem::path& match, const FilmStretch& stretch,
                                  const std::filesystem::path& film, const FilmProgress& progress,
                                  const std::function<void(const std::string&)>& warn);

}  // namespace umpire::session
