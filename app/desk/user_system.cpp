#include "app/desk/user_system.h"

#include <array>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <string>
#include <thread>

#include "rules/vocabulary/input_error.h"

#if defined(_WIN32)
#include <windows.h>
// The shell's header needs the one above.
#include <shellapi.h>
#else
#include <spawn.h>
#include <sys/wait.h>
extern char** environ;
#endif

namespace umpire::app {
namespace {

namespace fs = std::filesystem;

// The XDG specification has a relative path ignored.
std::optional<fs::path> FolderIn(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && fs::path(value).is_absolute() ? std::optional<fs::path>(value)
                                                           : std::nullopt;
}

fs::path HomeFolder() {
  return FolderIn("HOME").value_or(FolderIn("USERPROFILE").value_or(fs::current_path()));
}

fs::path ConfigHome() {
  if (const auto given = FolderIn("XDG_CONFIG_HOME")) return *given;
#if defined(_WIN32)
  return FolderIn("APPDATA").value_or(HomeFolder());
#elif defined(__APPLE__)
  return HomeFolder() / "Library" / "Application Support";
#else
  return HomeFolder() / ".config";
#endif
}

// A desktop in another language names the folder in user-dirs.dirs.
fs::path DocumentsFolder() {
  if (const auto given = FolderIn("XDG_DOCUMENTS_DIR")) return *given;
  constexpr std::string_view kKey = "XDG_DOCUMENTS_DIR=\"", kHome = "$HOME/";
  std::ifstream settings(ConfigHome() / "user-dirs.dirs");
  for (std::string line; std::getline(settings, line);) {
    if (!line.starts_with(kKey)) continue;
    const std::string value = line.substr(kKey.size(), line.rfind('"') - kKey.size());
    return HomeFolder() / value.substr(value.starts_with(kHome) ? kHome.size() : 0);
  }
  return HomeFolder() / "Documents";
}

bool StartViewer(const fs::path& file) {
#if defined(_WIN32)
  const auto result = ShellExecuteW(nullptr, L"open", file.c_str(), nullptr, nullptr, SW_SHOW);
  return reinterpret_cast<INT_PTR>(result) > 32;
#else
#if defined(__APPLE__)
  std::string opener = "open";
#else
  std::string opener = "xdg-open";
#endif
  std::string path = fs::absolute(file).string();
  const std::array<char*, 3> words{opener.data(), path.data(), nullptr};
  pid_t child = 0;
  if (posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environ) != 0) return false;
  // Some openers end at once, and some only with the viewer.
  for (int tenths = 0; tenths < 20; ++tenths) {
    if (int status = 0; waitpid(child, &status, WNOHANG) == child) return status == 0;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  return true;
#endif
}

}  // namespace

fs::path ConfigFolder() { return ConfigHome() / "umpire"; }

fs::path GamesFolder() {
  std::error_code not_there;
  const fs::path documents = DocumentsFolder();
  return (fs::is_directory(documents, not_there) ? documents : HomeFolder()) / "Umpire";
}

void OpenInViewer(const fs::path& file) {
  if (StartViewer(file)) return;
  throw InputError(file.string() + ": no program was found to show this. Open it yourself.");
}

}  // namespace umpire::app
