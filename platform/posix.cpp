#include "platform/posix.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <iostream>
#include <memory>

#include "platform/files.h"
#include "platform/network.h"
#include "platform/process.h"

namespace umpire::platform {
namespace {

std::atomic<bool> interrupted = false;

void NoteInterrupt(int signal) {
  interrupted = true;
  std::signal(signal, SIG_DFL);
}

}  // namespace

bool ErrorsGoToTerminal() { return isatty(fileno(stderr)) != 0; }

void CatchInterrupts() {
  std::signal(SIGINT, NoteInterrupt);
  std::signal(SIGTERM, NoteInterrupt);
  std::signal(SIGXFSZ, SIG_IGN);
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

HeldFile::HeldFile(const std::filesystem::path& file, Which which)
    : handle_(::open(file.c_str(),
                     O_RDWR | O_CLOEXEC | (which == Which::kNew ? O_CREAT | O_EXCL : 0), 0666)) {
  if (handle_ < 0) error_ = {errno, std::generic_category()};
}

HeldFile::~HeldFile() {
  if (!error_) ::close(static_cast<int>(handle_));
}

// An open file description lock. The older kind is dropped when SQLite closes the file, and flock()
// would collide with SQLite's locks on a network drive.
bool HeldFile::TryLock(std::uint32_t byte) const {
  struct flock range{};
  range.l_type = F_WRLCK;
  range.l_whence = SEEK_SET;
  range.l_start = byte;
  range.l_len = 1;
  return ::fcntl(static_cast<int>(handle_), F_OFD_SETLK, &range) == 0 ||
         (errno != EAGAIN && errno != EACCES);
}

void HeldFile::Sync() const { ::fsync(static_cast<int>(handle_)); }

std::vector<NetworkAddress> NetworkAddresses() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owned(first, freeifaddrs);
  std::vector<NetworkAddress> addresses;
  for (const ifaddrs* each = first; each != nullptr; each = each->ifa_next) {
    // A tunnel has no broadcast, and an idle bridge is not running.
    constexpr unsigned kWanted = IFF_UP | IFF_RUNNING | IFF_BROADCAST;
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET ||
        (each->ifa_flags & kWanted) != kWanted)
      continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr, text.data(),
              text.size());
    addresses.push_back({text.data(), each->ifa_name[0] == 'w'});
  }
  return addresses;
}

void KeepPortUnshared(std::uintptr_t socket) {
  const int yes = 1;
  setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

std::optional<HelperResult> RunHelper(const std::vector<std::string>& command,
                                      const std::stop_token& stop) {
  std::vector<const char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](const auto& word) { return word.c_str(); });
  const auto flags = static_cast<GSubprocessFlags>(G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                                   G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  const std::unique_ptr<GSubprocess, decltype(&g_object_unref)> program(
      g_subprocess_newv(words.data(), flags, nullptr), g_object_unref);
  if (!program) return std::nullopt;
  const std::stop_callback end(stop, [&] { g_subprocess_force_exit(program.get()); });
  GBytes* printed = nullptr;
  if (g_subprocess_communicate(program.get(), nullptr, nullptr, &printed, nullptr, nullptr) == 0)
    return std::nullopt;
  const std::unique_ptr<GBytes, decltype(&g_bytes_unref)> owned(printed, g_bytes_unref);
  if (g_subprocess_get_if_exited(program.get()) == 0) return std::nullopt;
  gsize size = 0;
  const auto* bytes = static_cast<const char*>(g_bytes_get_data(printed, &size));
  return HelperResult{g_subprocess_get_exit_status(program.get()),
                      size > 0 ? std::string(bytes, size) : ""};
}

std::optional<std::string> OutputOf(const std::vector<std::string>& command) {
  const std::optional<HelperResult> result = RunHelper(command);
  return result && result->status == 0 ? std::optional(result->printed) : std::nullopt;
}

std::string WithoutMarkup(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("[]<>").find(c) != std::string_view::npos; }, ' ');
  return text;
}

}  // namespace umpire::platform
