// Starting and ending a program on Linux.
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <stdexcept>

#include "tests/support/process.h"

namespace umpire::test {

Process::Process(const Words& command, const std::vector<std::string>& environment) {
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

}  // namespace umpire::test
