#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand LogCommand() {
  return {.name = "log", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
