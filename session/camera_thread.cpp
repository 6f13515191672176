#include "session/camera_thread.h"

#include <utility>

namespace umpire::session {

CameraThread::CameraThread(WatchedCamera camera) : camera_(std::move(camera)) {
  if (!camera_.record_to.empty()) recorder_.emplace(camera_.record_to);
}

void CameraThread::Start(Listener listener, std::function<Seconds()> match_clock) {
  thread_ = std::jthread([this, listener = std::move(listener),
                          clock = std::move(match_clock)](const std::stop_token& stop) {
    try {
      Watch(stop, listener, clock);
    } catch (const std::exception& error) {
      const std::string text =
          std::string("The table is no longer being followed. ") + error.what();
      listener({.messages = {{.is_error = true, .text = text}},
                .status = {vision::LiveState::kLost, text}},
               camera_.tracker);
    }
  });
}

void CameraThread::Watch(const std::stop_token& stop, const Listener& listener,
                         const std::function<Seconds()>& match_clock) {
  // How soon a camera that has fallen silent is reported.
  constexpr Seconds kLongestWait{0.5};
  vision::LiveSource& source = *camera_.source;
  std::optional<Seconds> last, behind;
  for (bool is_last = false; !is_last && !stop.stop_requested();) {
    // Asked first, so that a file's last frame is not missed.
    const bool ended = source.Status().state == vision::LiveState::kEnded;
    CameraNews news{.frame = source.WaitForFrame(last, stop, kLongestWait)};
    if (news.frame) {
      last = news.frame->Time();
      if (!behind) behind = match_clock && !source.IsFile() ? match_clock() - source.Now() : 0_s;
      news.frame = news.frame->At(*last + *behind);
      Follow(*news.frame, news);
    }
    is_last = news.is_last = ended && !news.frame;
    if (is_last) news.events = camera_.tracker.Flush();
    for (const std::string& text : source.TakeWarnings()) news.messages.push_back({.text = text});
    news.status = source.Status();
    listener(std::move(news), camera_.tracker);
  }
}

void CameraThread::Follow(const vision::Frame& frame, CameraNews& news) {
  if (recorder_) {
    recorder_->Add(frame);
    if (const auto start = recorder_->Start(); start && !std::exchange(recording_noted_, true))
      news.recording = {camera_.record_to, *start};
    if (const auto failure = recorder_->Failure()) {
      news.messages.push_back({.is_error = true, .text = *failure});
      recorder_.reset();
    }
  }
  news.events = camera_.tracker.Feed(frame);
  std::unique_ptr<DebugFilm>& film = camera_.debug_film;
  if (film) film->Add(camera_.tracker);
  if (const auto failure = film ? film->Failure() : std::nullopt) {
    news.messages.push_back({.is_error = true, .text = *failure});
    film.reset();
  }
  for (const std::string& warning : camera_.tracker.TakeWarnings())
    news.messages.push_back({.text = warning});
}

}  // namespace umpire::session
