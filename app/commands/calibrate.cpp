#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand CalibrateCommand() {
  return {.name = "calibrate",
          .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
