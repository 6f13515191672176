// Follows recordings of one table from several cameras, each on a thread of its own.
#pragma once

#include <functional>
#include <span>

#include "vision/tracking/follow_recording.h"
#include "vision/tracking/several/view_joiner.h"

namespace umpire::vision {

struct RecordedView {
  const Recording* recording = nullptr;
  Tracker tracker;  // As one of several.
  // What to add to its times to make the match's. It is found from the play if it is not known.
  std::optional<Seconds> offset;
};

// All are called on the caller's thread. Times are the match's.
struct ViewCallbacks {
  std::function<void(std::size_t view, Seconds offset)> on_offset;  // Once each, before any event.
  std::function<void(std::size_t view, Seconds since,
                     const std::shared_ptr<const calibration::Camera>&)>
      on_camera;
  std::function<void(const SeenEvent&)> on_event;  // In time order.
  std::function<void(std::size_t view)> on_frame;  // On that view's own thread, after each frame.
  // As in FollowCallbacks. `read_until` runs ahead while an offset is still sought.
  std::function<bool(Seconds complete_until, Seconds read_until)> on_progress;
  std::function<void(const std::string&)> on_warning;
};

// As FollowRecording. The first view's offset must be known. Throws InputError if another has no
// play in common with the rest, or never shows the table.
FollowReport FollowViews(const TableModel& model, std::span<RecordedView> views, ViewJoiner& joiner,
                         Seconds start, const ViewCallbacks& callbacks, Seconds play_begins);

}  // namespace umpire::vision
