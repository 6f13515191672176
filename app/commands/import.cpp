#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand ImportCommand() {
  return {.name = "import", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
