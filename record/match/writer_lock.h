#pragma once

#include <filesystem>

#include "platform/files.h"

namespace umpire::record {

// The sole right to write to a match. The system takes it back when the process ends, however it
// ends, and nothing is left on the disk. Readers are not held up.
class WriterLock {
 public:
  // Throws MatchInUse if another holds it, in this process or any other, under any name of `file`.
  explicit WriterLock(const std::filesystem::path& file);

 private:
  platform::HeldFile file_;
};

}  // namespace umpire::record
