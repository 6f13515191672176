// Runs the host's programs, such as ffmpeg, for a test that runs under Wine.
#include <fmt/core.h>
#include <windows.h>

#include <algorithm>
#include <cstdio>
#include <stdexcept>

#include "tests/support/process.h"

namespace umpire::test {
namespace {

// One word for the host's shell. Wine's drive Z: is the host's root.
std::string Quoted(std::string word) {
  if (const std::size_t drive = word.find("Z:\\"); drive != std::string::npos) {
    word.erase(drive, 2);
    std::ranges::replace(word, '\\', '/');
  }
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

// Wine starts a program of the host's, but gives no handle to it. So the script reports in files.
void StartScript(const std::filesystem::path& script) {
  std::string command = "/bin/sh " + script.generic_string().substr(2);
  STARTUPINFOA start{.cb = sizeof start};
  PROCESS_INFORMATION started{};
  if (CreateProcessA("Z:\\bin\\sh", command.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr,
                     &start, &started) == 0)
    throw std::runtime_error("cannot start the host's shell");
}

int NumberIn(const std::filesystem::path& file) {
  if (!Eventually([&] { return ReadWhole(file).ends_with('\n'); }))
    throw std::runtime_error("nothing came in " + file.string());
  return std::stoi(ReadWhole(file));
}

}  // namespace

Process::Process(const Words& command, const std::vector<std::string>& environment) {
  std::string line = "env -u FONTCONFIG_FILE";
  for (const std::string& word : environment) line += " " + Quoted(word);
  for (const std::string& word : command) line += " " + Quoted(word);
  const auto file = [&](const char* name) { return Quoted((scratch_ / name).string()); };
  StartScript(scratch_.Write(
      "run",
      fmt::format(
          "exec </dev/null >/dev/null 2>&1\n{} >{} 2>{} &\necho $! >{}\nwait $!\necho $? >{}\n",
          line, file("out"), file("err"), file("id"), file("status"))));
  id_ = NumberIn(scratch_ / "id");
}

Process::~Process() {
  try {
    Signal(kKill);
    if (!finished_) static_cast<void>(Eventually([&] { return exists(scratch_ / "status"); }));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "A program was left running: %s\n", error.what());
  }
}

void Process::Signal(int signal) const {
  if (finished_) return;
  const auto script =
      scratch_.Write("signal", fmt::format("kill -{} {} 2>/dev/null\nrm \"$0\"\n", signal, id_));
  StartScript(script);
  static_cast<void>(Eventually([&] { return !exists(script); }));
}

Finished Process::Wait() {
  if (!finished_)
    finished_ = {
        .status = NumberIn(scratch_ / "status"), .out = OutputSoFar(), .err = ErrorsSoFar()};
  return *finished_;
}

}  // namespace umpire::test
