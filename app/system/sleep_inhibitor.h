// Keeps the computer awake and its screen on, since play needs no keyboard or mouse.
#pragma once

#include <string>
#include <thread>

namespace umpire::app {

// Asks the desktop, over the session bus that DBUS_SESSION_BUS_ADDRESS names, for as long as it
// lives. It never blocks or fails: with no such desktop it does nothing.
class SleepInhibitor {
 public:
  // The desktop may show `reason` to the user.
  explicit SleepInhibitor(const std::string& reason);

 private:
  std::jthread thread_;
};

}  // namespace umpire::app
