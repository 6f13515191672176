// The user's folders, and what the standard library cannot do with a file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <system_error>

namespace umpire::platform {

// These may not exist yet. Settings go under XDG_CONFIG_HOME, ~/.config or AppData; and new games
// among the user's documents, whatever the desktop calls those, or else at home.
[[nodiscard]] std::filesystem::path ConfigFolder();
[[nodiscard]] std::filesystem::path GamesFolder();

// Has fontconfig read the fonts that a download carries, if this is one.
void UseBundledFonts();

// A file that is held open for writing. Others may still open it, and no child inherits it.
class HeldFile {
 public:
  enum class Which { kExisting, kNew };

  HeldFile(const std::filesystem::path& file, Which which);
  ~HeldFile();
  HeldFile(const HeldFile&) = delete;
  HeldFile& operator=(const HeldFile&) = delete;

  // Why it could not be opened, if it could not.
  [[nodiscard]] std::error_code Error() const { return error_; }

  // Locks one byte until this is destroyed or the process ends. Returns false only if another
  // HeldFile has it, in this process or any other.
  [[nodiscard]] bool TryLock(std::uint32_t byte) const;

  // Waits until all that was written to the file, by any means, is on the disk.
  void Sync() const;

 private:
  std::intptr_t handle_ = -1;
  std::error_code error_;
};

}  // namespace umpire::platform
