#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand ReportCommand() {
  return {.name = "report", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
