#include "tests/support/process.h"

#include <chrono>
#include <cstdlib>
#include <stdexcept>
#include <thread>

namespace umpire::test {

std::string Process::OutputSoFar() const { return ReadWhole(scratch_ / "out"); }
std::string Process::ErrorsSoFar() const { return ReadWhole(scratch_ / "err"); }

Finished RunProgram(const Words& command) { return Process(command).Wait(); }

Finished RunUmpire(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), ProgramPath().string());
  return Process(arguments, {"-uDISPLAY", "-uWAYLAND_DISPLAY", "-uDBUS_SESSION_BUS_ADDRESS"})
      .Wait();
}

bool Eventually(const std::function<bool()>& holds, Seconds patience) {
  if (const char* given = std::getenv("UMPIRE_TEST_PATIENCE")) patience = {std::atof(given)};
  const auto end = std::chrono::steady_clock::now() + std::chrono::duration<double>(patience.value);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(25));
  }
  return true;
}

}  // namespace umpire::test
