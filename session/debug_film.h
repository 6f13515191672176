// A film of what the tracker sees and believes, for a bug report.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "session/match_options.h"
#include "vision/sources/recorder.h"
#include "vision/tracking/tracker.h"

namespace umpire::session {

// The film keeps the frames' own times, counted from its first. One thread at a time.
class DebugFilm {
 public:
  // `file` may replace only an earlier debug film. Throws InputError for a name of another kind,
  // one of the match's own files or `sources`, or a file that cannot be made.
  DebugFilm(const std::filesystem::path& file, const MatchOptions& options,
            const std::vector<std::string>& sources);

  // Adds the last frame that `tracker` looked at, if that is new. It never waits: the frame is
  // dropped if the encoder is behind.
  void Add(const vision::Tracker& tracker);

  void WaitForEncoder() { recorder_.Drain(); }

  // Why the film has stopped, such as a full disk, in words for a player.
  [[nodiscard]] std::optional<std::string> Failure() const { return recorder_.Failure(); }

 private:
  vision::Recorder recorder_;
  std::optional<Seconds> last_added_;
};

}  // namespace umpire::session
