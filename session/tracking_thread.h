// Follows the live source on a thread of its own, always from its newest frame.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "session/debug_film.h"
#include "session/match_clock.h"
#include "session/referee_thread.h"
#include "vision/sources/live_source.h"
#include "vision/sources/recorder.h"

namespace umpire::session {

class TrackingThread : public MatchClock {
 public:
  // `referee_thread` and `store` must outlive it. The video is recorded unless `record_to` is
  // empty. `debug_film` may be null.
  TrackingThread(std::unique_ptr<vision::LiveSource> source, vision::Tracker tracker,
                 std::filesystem::path record_to, std::unique_ptr<DebugFilm> debug_film,
                 RefereeThread& referee_thread, StateStore& store);

  [[nodiscard]] Seconds Now() const override { return source_->Now(); }
  std::optional<Seconds> Stop() override;

 private:
  void Watch(const std::stop_token& stop);
  void Follow(const vision::Frame& frame);
  void Record(const vision::Frame& frame);
  void Report(const vision::Frame& frame, std::vector<vision::TrackedEvent> events);
  void Show(const std::optional<vision::Frame>& frame);

  std::unique_ptr<vision::LiveSource> source_;
  vision::Tracker tracker_;
  std::filesystem::path record_to_;
  std::optional<vision::Recorder> recorder_;
  bool recording_noted_ = false;
  std::unique_ptr<DebugFilm> debug_film_;
  RefereeThread& referee_thread_;
  StateStore& store_;
  std::vector<BaseRef> bases_;
  std::shared_ptr<const vision::Frame> newest_;
  std::optional<std::chrono::steady_clock::time_point> last_picture_;
  std::jthread thread_;
};

}  // namespace umpire::session
