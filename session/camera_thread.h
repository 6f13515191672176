// Follows one live source on a thread of its own, always from its newest frame.
#pragma once

#include <functional>
#include <memory>
#include <thread>

#include "record/match.h"
#include "session/debug_film.h"
#include "session/view/state_store.h"
#include "vision/sources/live_source.h"
#include "vision/sources/recorder.h"
#include "vision/tracking/tracker.h"

namespace umpire::session {

struct WatchedCamera {
  std::unique_ptr<vision::LiveSource> source;
  vision::Tracker tracker;
  std::filesystem::path record_to;        // Empty for no recording.
  std::unique_ptr<DebugFilm> debug_film;  // May be null.
};

// What a camera has to say after each frame, and now and then when none comes.
struct CameraNews {
  std::optional<vision::Frame> frame;
  std::vector<vision::TrackedEvent> events;
  std::vector<Message> messages;
  std::optional<record::VideoFile> recording;  // Once, when it has begun.
  vision::LiveStatus status;
  bool is_last = false;
};

class CameraThread {
 public:
  // It is called on this thread, and may use the tracker meanwhile.
  using Listener = std::function<void(CameraNews, vision::Tracker&)>;

  // Throws InputError if the recording cannot be made.
  explicit CameraThread(WatchedCamera camera);

  // `match_clock` is for a camera that is one of several: it may be slower to connect than the
  // others.
  void Start(Listener listener, std::function<Seconds()> match_clock);
  void Stop() { thread_ = {}; }

  [[nodiscard]] const vision::LiveSource& Source() const { return *camera_.source; }

 private:
  void Watch(const std::stop_token& stop, const Listener& listener,
             const std::function<Seconds()>& match_clock);
  void Follow(const vision::Frame& frame, CameraNews& news);

  WatchedCamera camera_;
  std::optional<vision::Recorder> recorder_;
  bool recording_noted_ = false;
  std::jthread thread_;
};

}  // namespace umpire::session
