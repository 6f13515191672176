// Runs a replay's playhead on, and finds the picture for wherever it is. The playhead and the state
// move at once; the picture follows as soon as it is decoded.
#pragma once

#include <filesystem>
#include <optional>
#include <thread>
#include <utility>

#include "session/match_clock.h"
#include "session/replay_pictures.h"
#include "session/view/state_store.h"

namespace umpire::session {

class PlaybackThread : public MatchClock {
 public:
  // `store` must outlive it.
  PlaybackThread(const std::filesystem::path& match, StateStore& store);

  [[nodiscard]] Seconds Now() const override { return store_.Get()->time; }
  std::optional<Seconds> Stop() override;

 private:
  void Play(const std::stop_token& stop);
  void ShowPicture(const SessionState& shown);

  ReplayPictures pictures_;
  StateStore& store_;
  std::optional<std::pair<Seconds, StepNumber>> pictured_;
  std::jthread thread_;
};

}  // namespace umpire::session
