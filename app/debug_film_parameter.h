#pragma once

#include "app/subcommand.h"

namespace umpire::app {

[[nodiscard]] inline Parameter DebugFilmParameter() {
  return {.name = "--debug-film",
          .help = "Write a film (.mp4 or .mkv) of what the tracker sees and believes",
          .value_name = "OUT"};
}

}  // namespace umpire::app
