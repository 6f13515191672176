// Runs other programs for a test, with no shell between.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rules/vocabulary/units.h"
#include "tests/support/paths.h"

namespace umpire::test {

// On Windows a path does not turn into text by itself.
struct Word : std::string {
  Word(std::string text) : std::string(std::move(text)) {}
  Word(const char* text) : std::string(text) {}
  Word(const std::filesystem::path& file) : std::string(file.string()) {}
};

struct Words : std::vector<Word> {
  using vector::vector;
  Words(const std::vector<std::string>& words) : vector(words.begin(), words.end()) {}
};

// Linux's signals.
constexpr int kKill = 9, kStop = 19;

struct Finished {
  int status = 0;  // The exit status, or 128 plus the signal that ended it.
  std::string out, err;
  long peak_kilobytes = 0;
};

// A running program. It is killed if it outlives this object.
class Process {
 public:
  // `environment` is as for env(1): "NAME=value", or "-uNAME" to unset. Unsettings come first.
  explicit Process(const Words& command, const std::vector<std::string>& environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  [[nodiscard]] int Id() const { return id_; }
  [[nodiscard]] std::string OutputSoFar() const;
  [[nodiscard]] std::string ErrorsSoFar() const;
  void Signal(int signal) const;
  Finished Wait();

 private:
  Scratch scratch_;
  int id_ = 0;
  std::optional<Finished> finished_;
};

Finished RunProgram(const Words& command);

// Runs this build's `umpire` with no display.
Finished RunUmpire(std::vector<std::string> arguments);

// Asks again and again until `holds` does. The patience only ends a hung test: it times nothing.
// UMPIRE_TEST_PATIENCE, in seconds, replaces it.
[[nodiscard]] bool Eventually(const std::function<bool()>& holds, Seconds patience = 120_s);

}  // namespace umpire::test
