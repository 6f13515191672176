// The parts that are the same on every system.
#include <glib.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <tuple>

#include "platform/desktop.h"
#include "platform/files.h"
#include "platform/network.h"
#include "platform/process.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::platform {

std::filesystem::path ConfigFolder() {
  return std::filesystem::path(g_get_user_config_dir()) / "umpire";
}

std::filesystem::path GamesFolder() {
  const std::filesystem::path home = g_get_home_dir();
  const char* named = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
  const std::filesystem::path documents = named != nullptr ? named : home / "Documents";
  std::error_code not_there;
  return (is_directory(documents, not_there) ? documents : home) / "Umpire";
}

void UseBundledFonts() {
  const auto settings = ProgramFile().parent_path().parent_path() / "share/umpire/fonts/fonts.conf";
  if (std::error_code none; exists(settings, none))
    g_setenv("FONTCONFIG_FILE", settings.string().c_str(), FALSE);
}

std::optional<std::string> LocalNetworkAddress() {
  const std::vector<NetworkAddress> all = NetworkAddresses();
  if (all.empty()) return std::nullopt;
  return std::ranges::max(all, {},
                          [](const NetworkAddress& one) {
                            return std::tuple(one.is_wireless, one.ipv4.starts_with("192.168."),
                                              one.ipv4.starts_with("10."));
                          })
      .ipv4;
}

void OpenInViewer(const std::filesystem::path& file) {
  if (!LaunchViewer(absolute(file)))
    throw InputError(file.string() + ": no program was found to show this. Open it yourself.");
}

void WaitUntilStopped(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait(lock, stop, [] { return false; });
}

}  // namespace umpire::platform
