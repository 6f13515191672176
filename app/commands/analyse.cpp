#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand AnalyseCommand() {
  return {.name = "analyse", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
