// A run of video on one unbroken clock. Most files are one clip, but MPEG transport and program
// streams can be joined end to end, and each that was joined keeps its own timestamps.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "rules/vocabulary/units.h"

namespace umpire::vision {

struct ByteRange {
  std::int64_t begin = 0, end = 0;
};

// Times are on the recording's clock.
struct Clip {
  std::filesystem::path file;
  std::optional<ByteRange> bytes;  // Nullopt for the whole file.
  Seconds file_start;              // When the file's first clip starts.
  Seconds start;
  Seconds duration;  // As the file states it, or as measured if it does not.

  [[nodiscard]] Seconds End() const { return start + duration; }
};

// At least one, the first at `start` and each of the others where the one before it ends. A file of
// a kind that may be joined is read through. Throws InputError if it is not a readable video.
[[nodiscard]] std::vector<Clip> FindClips(const std::filesystem::path& file, Seconds start);

}  // namespace umpire::vision
