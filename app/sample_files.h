#pragma once

#include <filesystem>

namespace umpire::app {

// The folder that holds the demo's game.yaml and game.mp4, wherever the program was built or
// installed. Throws InputError if it is gone.
[[nodiscard]] std::filesystem::path DemoFolder();

}  // namespace umpire::app
