#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand ReplayCommand() {
  return {.name = "replay", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
