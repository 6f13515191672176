#include <stdexcept>

#include "app/commands/commands.h"

namespace umpire::app {

void OpenStartScreen() { throw std::logic_error("not built"); }

}  // namespace umpire::app
