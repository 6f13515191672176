#include "tests/support/process.h"
#include "tests/support/reserved_port.h"

namespace umpire::test {

// The host's servers cannot share a port with Wine, so a program of the host's holds it.
ReservedPort::ReservedPort() {
  const auto holder = std::make_shared<Process>(
      Words{"python3", "-uc",
            "import socket, time; s = socket.socket(); s.setsockopt(socket.SOL_SOCKET, "
            "socket.SO_REUSEADDR, 1); "
            "s.bind(('127.0.0.1', 0)); print(s.getsockname()[1]); time.sleep(600)"});
  static_cast<void>(Eventually([&] { return holder->OutputSoFar().ends_with('\n'); }));
  number_ = std::to_string(std::stoi(holder->OutputSoFar()));
  holder_ = holder;
}

}  // namespace umpire::test
