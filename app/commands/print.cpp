#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand PrintCommand() {
  return {.name = "print", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
