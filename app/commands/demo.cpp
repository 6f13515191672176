#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand DemoCommand() {
  return {.name = "demo", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
