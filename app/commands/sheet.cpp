#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand SheetCommand() {
  return {.name = "sheet", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
