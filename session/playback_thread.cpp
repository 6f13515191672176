#include "session/playback_thread.h"

#include <algorithm>
#include <chrono>

#include "session/playhead.h"

namespace umpire::session {
namespace {

constexpr std::chrono::milliseconds kBetweenFrames{50};

}  // namespace

PlaybackThread::PlaybackThread(const std::filesystem::path& match, StateStore& store)
    : pictures_(match), store_(store) {
  store_.Update([duration = pictures_.Duration()](SessionState& state) {
    state.duration = std::max(state.duration, duration);
    MovePlayhead(state, 0_s);
  });
  thread_ = std::jthread([this](const std::stop_token& stop) { Play(stop); });
}

std::optional<Seconds> PlaybackThread::Stop() {
  thread_ = {};
  return std::nullopt;
}

void PlaybackThread::Play(const std::stop_token& stop) {
  auto last = std::chrono::steady_clock::now();
  while (!stop.stop_requested()) {
    const std::shared_ptr<const SessionState> shown = store_.Get();
    ShowPicture(*shown);
    if (!shown->playing) {
      store_.WaitForChange(shown, stop);
      last = std::chrono::steady_clock::now();
      continue;
    }
    std::this_thread::sleep_until(last + kBetweenFrames);
    const auto now = std::chrono::steady_clock::now();
    const Seconds spent{std::chrono::duration<double>(now - std::exchange(last, now)).count()};
    store_.Update([&](SessionState& state) {
      if (state.playing) MovePlayhead(state, state.time + spent * state.speed);
      if (state.time >= state.duration) state.playing = false;
    });
  }
}

void PlaybackThread::ShowPicture(const SessionState& shown) {
  const std::pair wanted{shown.time, shown.shown_step.value_or(0)};
  if (std::exchange(pictured_, wanted) == wanted) return;
  try {
    auto picture = pictures_.PictureAt(wanted.first, wanted.second);
    if (picture != shown.picture) {
      store_.Update([&](SessionState& state) { state.picture = std::move(picture); });
    }
    for (const std::string& warning : pictures_.TakeWarnings()) {
      store_.ShowMessage({.text = warning});
    }
  } catch (const std::exception& error) {
    store_.ShowMessage({.is_error = true, .text = error.what()});
  }
}

}  // namespace umpire::session
