#include "tests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <thread>

namespace umpire::test {

Process::Process(const std::vector<std::string>& command,
                 const std::vector<std::string>& environment) {
  std::vector<std::string> words{"env"};
  words.insert(words.end(), environment.begin(), environment.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, 1, (scratch_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&files, 2, (scratch_ / "err").c_str(), O_WRONLY | O_CREAT, 0600);
  const int error = posix_spawnp(&id_, argv[0], &files, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw std::runtime_error("cannot start " + command.front());
}

Process::~Process() {
  if (finished_) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

std::string Process::OutputSoFar() const { return ReadWhole(scratch_ / "out"); }

std::string Process::ErrorsSoFar() const { return ReadWhole(scratch_ / "err"); }

void Process::Signal(int signal) const {
  if (!finished_) kill(id_, signal);
}

Finished Process::Wait() {
  if (!finished_) {
    int status = 0;
    rusage usage{};
    wait4(id_, &status, 0, &usage);
    finished_ = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                 .out = OutputSoFar(),
                 .err = ErrorsSoFar(),
                 .peak_kilobytes = usage.ru_maxrss};
  }
  return *finished_;
}

Finished RunProgram(const std::vector<std::string>& command) { return Process(command).Wait(); }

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
