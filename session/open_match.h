// Everything that is read from disk before a match can begin or go on.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "calibration/lens.h"
#include "record/match.h"
#include "rules/history/history.h"
#include "session/match_options.h"
#include "vision/tracking/tracker.h"

namespace umpire::session {

struct OpenedMatch {
  History history;
  std::optional<record::Match> file;
  bool resumed = false;
  std::map<std::size_t, calibration::Lens> lenses;  // By camera.
  std::uint64_t seed = 0;
  std::vector<Step> typed;  // The timed steps that are not in the history yet.
};

// What to do when `-o` names a match of this same game. Any other file there is always refused.
enum class IfMatchExists { kResume, kRefuse };

// Throws InputError, and then leaves no new file behind.
[[nodiscard]] OpenedMatch OpenMatch(const MatchOptions& options, IfMatchExists if_exists);
[[nodiscard]] OpenedMatch OpenForReplay(const std::filesystem::path& match);

// The pieces where the match has them, and what it has learnt of the ground.
[[nodiscard]] vision::BelievedTable BelievedTableOf(const OpenedMatch& opened);

// A tracker that expects that, for one of so many cameras.
[[nodiscard]] vision::Tracker MakeTracker(const OpenedMatch& opened, std::size_t camera = 0,
                                          std::size_t cameras = 1);

}  // namespace umpire::session
