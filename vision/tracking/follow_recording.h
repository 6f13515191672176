// Follows a whole recording as fast as the computer can.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "vision/sources/recording.h"
#include "vision/tracking/tracker.h"

namespace umpire::vision {

// All are called on the caller's thread, and any may be left empty.
struct FollowCallbacks {
  // In time order: an event is held back while an earlier one may still come. The tracker may by
  // then have gone a few seconds further.
  std::function<void(const TrackedEvent&)> on_event;
  // Every event before `complete_until` has been given. Called often. Return false to stop.
  std::function<bool(Seconds complete_until)> on_progress;
  std::function<void(const std::string&)> on_warning;  // The files' and the tracker's.
};

struct FollowReport {
  bool stopped = false;  // By on_progress.
  // Why play after some time could not be followed, naming the file and the remedy. It is not
  // among the warnings. A moment that is lost at the very end is only a warning.
  std::optional<std::string> unread_rest;
};

// Feeds `tracker` from `start` to the end, and flushes it. Frames that cannot matter are not
// decoded. However it ends, the events found by then have been given. Before `play_begins` the
// table is only being set up, so no damage there is a reason to give up.
FollowReport FollowRecording(const Recording& recording, Tracker& tracker, Seconds start,
                             const FollowCallbacks& callbacks, Seconds play_begins = 0_s);

}  // namespace umpire::vision
