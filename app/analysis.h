#pragma once

#include <filesystem>
#include <vector>

#include "session/match_options.h"

namespace umpire::app {

struct GameVideos {
  std::vector<std::filesystem::path> parts;  // From the first camera, in order.
  std::vector<std::filesystem::path> views;  // One from each further camera.
};

// Follows a recorded game as fast as it can be read, and prints each ruling once it is on disk.
// Long work shows its progress on standard error, and Ctrl-C keeps what is done. If the end of the
// recording cannot be read, it throws InputError once the rulings until then are printed and kept.
void Analyse(const session::MatchOptions& options, const GameVideos& videos, bool json,
             const std::filesystem::path& debug_film = {});

}  // namespace umpire::app
