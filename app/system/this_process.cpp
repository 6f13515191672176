#include "app/system/this_process.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <iostream>

#if defined(_WIN32)
#include <io.h>
#include <windows.h>
#else
#include <poll.h>
#include <unistd.h>
#endif
#if defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace umpire::app {
namespace {

std::atomic<bool> interrupted = false;

void NoteInterrupt(int signal) {
  interrupted = true;
  std::signal(signal, SIG_DFL);
}

}  // namespace

std::filesystem::path ProgramFile() {
#if defined(_WIN32)
  std::array<wchar_t, 32768> path{};
  GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size()));
  return path.data();
#elif defined(__APPLE__)
  std::array<char, 4096> path{};
  auto size = static_cast<std::uint32_t>(path.size());
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.data());
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

bool ErrorsGoToTerminal() { return isatty(fileno(stderr)) != 0; }

void CatchInterrupts() {
  std::signal(SIGINT, NoteInterrupt);
  std::signal(SIGTERM, NoteInterrupt);
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool Interrupted() { return interrupted; }

std::optional<std::string> TypedLine(Seconds patience) {
  // A job in the background would be stopped for reading its terminal.
  const bool may_read =
      std::cin.good() && (isatty(STDIN_FILENO) == 0 || tcgetpgrp(STDIN_FILENO) == getpgrp());
  pollfd input{.fd = may_read ? STDIN_FILENO : -1, .events = POLLIN};
  std::string line;
  if (poll(&input, 1, static_cast<int>(patience.value * 1000)) <= 0 ||
      !std::getline(std::cin, line))
    return std::nullopt;
  return line;
}

}  // namespace umpire::app
