#include "app/sample_files.h"

#include <fmt/core.h>

#include "platform/process.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::app {

std::filesystem::path DemoFolder() {
  // The build folder links to the samples, and an installation has a copy.
  const std::filesystem::path beside = platform::ProgramFile().parent_path();
  const std::filesystem::path installed = beside.parent_path() / "share/umpire/samples/elm-ford";
  for (const std::filesystem::path& folder : {beside / "samples/elm-ford", installed}) {
    if (exists(folder / "game.mp4")) return folder;
  }
  throw InputError(
      fmt::format("{}: the sample game is missing. Install Umpire again.", installed.string()));
}

}  // namespace umpire::app
