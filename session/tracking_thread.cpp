#include "session/tracking_thread.h"

#include <chrono>

namespace umpire::session {
namespace {

// A still table needs few new pictures, which leaves the window idle.
constexpr std::chrono::milliseconds kBetweenPicturesInPlay{80};
constexpr std::chrono::milliseconds kBetweenPicturesWhenStill{1000};

// How soon a camera that has fallen silent is reported.
constexpr Seconds kLongestWait{0.5};

}  // namespace

TrackingThread::TrackingThread(std::unique_ptr<vision::LiveSource> source, vision::Tracker tracker,
                               std::filesystem::path record_to,
                               std::unique_ptr<DebugFilm> debug_film, RefereeThread& referee_thread,
                               StateStore& store)
    : source_(std::move(source)),
      tracker_(std::move(tracker)),
      record_to_(std::move(record_to)),
      debug_film_(std::move(debug_film)),
      referee_thread_(referee_thread),
      store_(store) {
  const std::shared_ptr<const History> history = store_.Get()->history;
  const auto& units = history->GetGame().units;
  for (const UnitId unit : units.Ids()) {
    for (std::size_t base = 0; base < units[unit].bases.size(); ++base) {
      bases_.push_back({unit, base});
    }
  }
  if (!record_to_.empty()) recorder_.emplace(record_to_);
  thread_ = std::jthread([this](const std::stop_token& stop) {
    try {
      Watch(stop);
    } catch (const std::exception& error) {
      store_.ShowMessage(
          {.is_error = true,
           .text = std::string("The table is no longer being followed. ") + error.what()});
    }
  });
}

// A file must be taken up where the tracker was, but a camera's recording has run on until now.
std::optional<Seconds> TrackingThread::Stop() {
  const Seconds end = source_->IsFile() ? 0_s : Now();
  thread_ = {};
  return end;
}

void TrackingThread::Watch(const std::stop_token& stop) {
  std::optional<vision::Frame> last;
  while (!stop.stop_requested()) {
    // Asked first, so that a file's last frame is not missed.
    const bool ended = source_->Status().state == vision::LiveState::kEnded;
    const auto frame = source_->WaitForFrame(last ? std::optional(last->Time()) : std::nullopt,
                                             stop, kLongestWait);
    if (frame) {
      Follow(*frame);
      last = frame;
    }
    Show(frame);
    for (const std::string& text : source_->TakeWarnings()) store_.ShowMessage({.text = text});
    if (ended && !frame) {
      if (last) Report(*last, tracker_.Flush());
      referee_thread_.Enqueue([](Referee& referee) { referee.GetInterpreter().Finish(); });
      return;
    }
  }
}

void TrackingThread::Follow(const vision::Frame& frame) {
  if (recorder_) Record(frame);
  Report(frame, tracker_.Feed(frame));
  if (debug_film_) debug_film_->Add(tracker_);
  if (const auto failure = debug_film_ ? debug_film_->Failure() : std::nullopt) {
    store_.ShowMessage({.is_error = true, .text = *failure});
    debug_film_.reset();
  }
  for (const std::string& warning : tracker_.TakeWarnings()) store_.ShowMessage({.text = warning});
}

void TrackingThread::Record(const vision::Frame& frame) {
  recorder_->Add(frame);
  if (const auto start = recorder_->Start(); start && !recording_noted_) {
    recording_noted_ = true;
    referee_thread_.Enqueue([video = record::VideoFile{record_to_, *start}](Referee& referee) {
      referee.File()->AddVideo(video);
    });
  }
  if (const auto failure = recorder_->Failure()) {
    store_.ShowMessage({.is_error = true, .text = *failure});
    recorder_.reset();
  }
}

void TrackingThread::Report(const vision::Frame& frame, std::vector<vision::TrackedEvent> events) {
  // Frames must not pile up behind a slow disk, so a job holds its frame only while it is the
  // newest.
  newest_ = std::make_shared<const vision::Frame>(frame);
  referee_thread_.Enqueue([&referee_thread = referee_thread_, newest = std::weak_ptr(newest_),
                           events = std::move(events), camera = tracker_.PresentCamera(),
                           since = tracker_.CameraSince(),
                           complete_until = tracker_.CompleteUntil()](Referee& referee) {
    for (const vision::TrackedEvent& tracked : events) {
      referee.SetCurrentFrame(tracked.frame, camera, since);
      referee.Read(tracked);
    }
    referee.AdvanceTo(complete_until);
    if (const auto latest = newest.lock()) referee.SetCurrentFrame(*latest, camera, since);
    if (!events.empty()) referee_thread.NoteTableChanged();
  });
}

void TrackingThread::Show(const std::optional<vision::Frame>& frame) {
  const auto shown = store_.Get();
  const vision::LiveStatus status = source_->Status();
  const std::string trouble =
      status.state == vision::LiveState::kLive ? tracker_.WhyNotTracking() : status.text;
  std::map<BaseRef, Presence> presence;
  for (const BaseRef base : bases_) presence[base] = tracker_.PresenceOf(base);

  const auto now = std::chrono::steady_clock::now();
  const auto gap = tracker_.IsIdle() && tracker_.PresentCamera() ? kBetweenPicturesWhenStill
                                                                 : kBetweenPicturesInPlay;
  const bool picture_due = frame && (!last_picture_ || now > *last_picture_ + gap);
  if (!picture_due && trouble == shown->source_status && presence == shown->presence) return;

  std::shared_ptr<const Picture> picture;
  if (picture_due) {
    last_picture_ = now;
    picture = std::make_shared<const Picture>(
        Picture{frame->Colour(), tracker_.PresentCamera(), frame->Time()});
  }
  const Seconds time = source_->Now();
  store_.Update([&](SessionState& state) {
    if (picture) state.picture = picture;
    state.source_status = trouble;
    state.camera_lost =
        !trouble.empty() && tracker_.PresentCamera() && status.state != vision::LiveState::kEnded;
    state.presence = std::move(presence);
    state.time = time;
  });
}

}  // namespace umpire::session
