// A kept match with a playhead. The playhead and the state move at once; the picture follows as
// soon as it is decoded.
#include <algorithm>
#include <chrono>
#include <utility>

#include "rules/vocabulary/overloaded.h"
#include "session/referee_thread.h"
#include "session/replay_pictures.h"
#include "session/session.h"
#include "session/timeline.h"

namespace umpire::session {
namespace {

constexpr std::chrono::milliseconds kBetweenFrames{50};

void MovePlayhead(SessionView& view, Seconds time) {
  view.time = std::clamp(time, 0_s, view.duration);
  view.shown_step = StepShownAt(view.timeline, view.time);
}

void MoveToStep(SessionView& view, StepNumber step) {
  const auto moment = std::ranges::find(view.timeline, step, &Moment::step);
  if (moment == view.timeline.end() && step != 0) return;
  view.time = step == 0 ? 0_s : moment->time;
  view.shown_step = step;
}

void SetPlaying(SessionView& view, bool playing) {
  if (playing && view.time >= view.duration) MovePlayhead(view, 0_s);
  view.playing = playing;
}

class ReplaySession : public Session {
 public:
  ReplaySession(OpenedMatch opened, Wake wake)
      : playback_(opened.file->File()),
        store_([this, wake = std::move(wake)] {
          Stir();
          if (wake) wake();
        }),
        referee_thread_(std::move(opened), store_, [](const std::string&) {}) {
    const Seconds duration = playback_.Duration();
    store_.Update([&](SessionView& view) {
      view.kind = SessionKind::kReplay;
      view.duration = std::max(view.duration, duration);
      MovePlayhead(view, 0_s);
    });
    thread_ = std::jthread([this](const std::stop_token& stop) { Play(stop); });
  }

  [[nodiscard]] std::shared_ptr<const SessionView> View() const override { return store_.View(); }

  void Submit(Request request) override {
    bool handled = true;
    Seconds now;
    store_.Update([&](SessionView& view) {
      now = view.time;
      std::visit(Overloaded{[&](const request::Seek& seek) { MovePlayhead(view, seek.time); },
                            [&](const request::SeekStep& seek) { MoveToStep(view, seek.step); },
                            [&](const request::SetPlaying& play) { SetPlaying(view, play.on); },
                            [&](const request::SetSpeed& pace) { view.speed = pace.speed; },
                            [&](const request::Freeze& freeze) {
                              if (freeze.on) view.playing = false;
                            },
                            [&](const auto&) { handled = false; }},
                 request);
    });
    if (!handled) referee_thread_.Submit(std::move(request), now);
  }

 private:
  void Stir() {
    const std::scoped_lock lock(mutex_);
    stirred_ = true;
    stir_.notify_one();
  }

  void Play(const std::stop_token& stop) {
    auto last = std::chrono::steady_clock::now();
    while (!stop.stop_requested()) {
      ShowPicture();
      std::unique_lock lock(mutex_);
      if (!store_.View()->playing) {
        stir_.wait(lock, stop, [&] { return std::exchange(stirred_, false); });
        last = std::chrono::steady_clock::now();
        continue;
      }
      stir_.wait_until(lock, stop, last + kBetweenFrames, [] { return false; });
      lock.unlock();
      const auto now = std::chrono::steady_clock::now();
      const Seconds spent{std::chrono::duration<double>(now - std::exchange(last, now)).count()};
      store_.Update([&](SessionView& view) {
        if (view.playing) MovePlayhead(view, view.time + spent * view.speed);
        if (view.time >= view.duration) view.playing = false;
      });
    }
  }

  void ShowPicture() {
    const auto shown = store_.View();
    const std::pair wanted{shown->time, shown->shown_step.value_or(0)};
    if (std::exchange(pictured_, wanted) == wanted) return;
    try {
      auto picture = playback_.PictureAt(wanted.first, wanted.second);
      if (picture != shown->picture) {
        store_.Update([&](SessionView& view) { view.picture = std::move(picture); });
      }
      for (const std::string& warning : playback_.TakeWarnings())
        store_.ShowMessage(warning, false);
    } catch (const std::exception& error) {
      store_.ShowMessage(error.what(), true);
    }
  }

  std::mutex mutex_;
  std::condition_variable_any stir_;
  bool stirred_ = false;  // The view has changed, so the picture may have to.
  ReplayPictures playback_;
  std::optional<std::pair<Seconds, StepNumber>> pictured_;
  StateStore store_;
  RefereeThread referee_thread_;
  std::jthread thread_;
};

}  // namespace

std::unique_ptr<Session> StartReplay(const std::filesystem::path& match, Wake wake) {
  return std::make_unique<ReplaySession>(OpenForReplay(match), std::move(wake));
}

}  // namespace umpire::session
