#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand CheckCommand() {
  return {.name = "check", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
