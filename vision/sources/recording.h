// A video in one file or several, read on one clock.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "vision/sources/clip.h"
#include "vision/sources/frame.h"

namespace umpire::vision {

struct RecordingPart {
  std::filesystem::path file;
  Seconds start;     // The time of its first frame.
  Seconds duration;  // As the file states it, or as measured if it does not.
};

// Reads whatever FFmpeg can. A damaged stretch is left out, with a warning. One thread at a time.
class Recording {
 public:
  // The first file starts at 0, and each of the others where the one before it ends. Throws
  // InputError if a file is missing, empty or holds no video.
  explicit Recording(const std::vector<std::filesystem::path>& files);

  // The same, but each file starts when it says. The durations given are not used.
  [[nodiscard]] static Recording OfParts(const std::vector<RecordingPart>& parts);

  Recording(Recording&&) noexcept;
  Recording& operator=(Recording&&) noexcept;
  ~Recording();

  // Before the first frame: says that they will be taken no faster than they were filmed.
  void ExpectLivePace();

  [[nodiscard]] const std::vector<RecordingPart>& Parts() const;  // One for each file.
  [[nodiscard]] const std::vector<Clip>& Clips() const;
  [[nodiscard]] Seconds Duration() const;  // When the last file ends.

  // The next frame in time, or nullopt at the end.
  [[nodiscard]] std::optional<Frame> Next();

  // Makes Next() give the frame that is showing at `time`: the last at or before it, else the
  // first. A short step forwards decodes on, so it is cheap to call this for each frame of a
  // replay.
  void Seek(Seconds time);

  // What was found cut off or damaged since the last call, in words for a player.
  [[nodiscard]] std::vector<std::string> TakeWarnings();

 private:
  struct Impl;
  Recording();
  std::unique_ptr<Impl> impl_;
};

}  // namespace umpire::vision
