#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand LocateCommand() {
  return {.name = "locate", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
