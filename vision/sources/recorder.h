// Keeps live play as a video file.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "vision/sources/frame.h"

namespace umpire::vision {

// Writes as VideoWriter does, on a thread of its own, in short pieces that each go to the
// disk whole: a kill loses about the last second. The frames keep their spacing in time, gaps and
// all. Any thread may call.
class Recorder {
 public:
  // Throws InputError if `file` exists already or cannot be made.
  explicit Recorder(const std::filesystem::path& file, const std::string& title = "");
  ~Recorder();  // Finishes the file, or deletes it if it holds no frame.
  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;

  // Never waits. Keeps up to ten frames a second, and fewer if the computer cannot keep up. A frame
  // of another size than the first is stretched to it.
  void Add(const Frame& frame);

  // Waits until every frame that was kept has been handed to the file.
  void Drain();

  // The time of the first frame, which is 0 in the file: its RecordingPart::start.
  [[nodiscard]] std::optional<Seconds> Start() const;

  // Why recording has stopped, such as a full disk, in words for a player. Play can go on.
  [[nodiscard]] std::optional<std::string> Failure() const;

 private:
  class Writer;
  std::unique_ptr<Writer> writer_;
};

}  // namespace umpire::vision
