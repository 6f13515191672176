#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand CamerasCommand() {
  return {.name = "cameras", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
