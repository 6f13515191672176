// Follows a whole recording as fast as the computer can.
#pragma once

#include <functional>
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

// Feeds `tracker` from `start` to the end, and flushes it. Frames that cannot matter are not
// decoded. Returns false if it was stopped; the events found by then have been given.
bool FollowRecording(const Recording& recording, Tracker& tracker, Seconds start,
                     const FollowCallbacks& callbacks);

}  // namespace umpire::vision
