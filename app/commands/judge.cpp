#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

Subcommand JudgeCommand() {
  return {.name = "judge", .run = [](const Arguments&) { throw std::logic_error("not built"); }};
}

}  // namespace umpire::app
