#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand MeasureCommand() {
  return {.name = "measure", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
