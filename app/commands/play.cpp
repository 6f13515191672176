#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand PlayCommand() {
  return {.name = "play", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
