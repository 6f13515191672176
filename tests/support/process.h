// Runs other programs for a test, with no shell between.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rules/vocabulary/units.h"
#include "tests/support/paths.h"

namespace umpire::test {

struct Finished {
  int status = 0;  // The exit status, or 128 plus the signal that ended it.
  std::string out, err;
  long peak_kilobytes = 0;
};

// A running program. It is killed if it outlives this object.
class Process {
 public:
  // `environment` is as for env(1): "NAME=value", or "-uNAME" to unset. Unsettings come first.
  explicit Process(const std::vector<std::string>& command,
                   const std::vector<std::string>& environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  [[nodiscard]] pid_t Id() const { return id_; }
  [[nodiscard]] std::string OutputSoFar() const;
  [[nodiscard]] std::string ErrorsSoFar() const;
  void Signal(int signal) const;
  Finished Wait();

 private:
  Scratch scratch_;
  pid_t id_ = 0;
  std::optional<Finished> finished_;
};

Finished RunProgram(const std::vector<std::string>& command);

// Runs this build's `umpire` with no display.
Finished RunUmpire(std::vector<std::string> arguments);

// Asks again and again until `holds` does. The patience only ends a hung test: it times nothing.
// UMPIRE_TEST_PATIENCE, in seconds, replaces it.
[[nodiscard]] bool Eventually(const std::function<bool()>& holds, Seconds patience = 120_s);

}  // namespace umpire::test
