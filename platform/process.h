// What the commands need of the process that they run in.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "rules/vocabulary/units.h"

namespace umpire::platform {

// Call it first, before any thread is started.
void PrepareProcess();

[[nodiscard]] std::filesystem::path ProgramFile();
[[nodiscard]] bool ErrorsGoToTerminal();

// From now on, Ctrl-C or a request to terminate sets Interrupted; a second one ends the program.
// A write past a limit on file size fails as on a full disk, and does not kill the program.
void CatchInterrupts();
[[nodiscard]] bool Interrupted();

// The next line that has been typed, if there is one within `patience`.
[[nodiscard]] std::optional<std::string> TypedLine(Seconds patience);

}  // namespace umpire::platform
