#include "overlay/setup/start_screen.h"

#include "app/commands/commands.h"
#include "app/desk/user_desk.h"
#include "app/system/system.h"

namespace umpire::app {

void OpenStartScreen() {
  UserDesk desk;
  overlay::Window window("Umpire");
  CatchInterrupts();
  window.Run(overlay::setup::MakeStartScreen(desk), Interrupted);
}

}  // namespace umpire::app
