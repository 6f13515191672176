#pragma once

namespace umpire::app {

// Looks up the command and runs it. Returns the exit status: 0 when the job was done, 2 for bad
// input, and 1 for anything else.
int RunCommandLine(int argc, const char* const* argv);

}  // namespace umpire::app
