#include "session/watcher.h"

#include <chrono>

namespace umpire::session {
namespace {

// A still table needs few new pictures, which leaves the window idle.
constexpr std::chrono::milliseconds kBetweenPicturesInPlay{80};
constexpr std::chrono::milliseconds kBetweenPicturesWhenStill{1000};

// How soon a camera that has fallen silent is reported.
constexpr Seconds kLongestWait{0.5};

}  // namespace

Watcher::Watcher(std::unique_ptr<vision::LiveSource> source, vision::Tracker tracker,
                 std::filesystem::path record_to, Clerk& clerk, ViewBoard& board)
    : source_(std::move(source)),
      tracker_(std::move(tracker)),
      record_to_(std::move(record_to)),
      clerk_(clerk),
      board_(board) {
  const std::shared_ptr<const History> history = board_.View()->history;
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
      board_.Tell(std::string("The table is no longer being followed. ") + error.what(), true);
    }
  });
}

void Watcher::Watch(const std::stop_token& stop) {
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
    if (ended && !frame) {
      if (last) Report(*last, tracker_.Flush());
      clerk_.Give([](Referee& referee) { referee.Reader().Finish(); });
      return;
    }
  }
}

void Watcher::Follow(const vision::Frame& frame) {
  if (recorder_) Record(frame);
  Report(frame, tracker_.Feed(frame));
  for (const std::string& warning : tracker_.TakeWarnings()) board_.Tell(warning, false);
}

void Watcher::Record(const vision::Frame& frame) {
  recorder_->Add(frame);
  if (const auto start = recorder_->Start(); start && !recording_noted_) {
    recording_noted_ = true;
    clerk_.Give([video = record::VideoFile{record_to_, *start}](Referee& referee) {
      referee.File()->AddVideo(video);
    });
  }
  if (const auto failure = recorder_->Failure()) {
    board_.Tell(*failure, true);
    recorder_.reset();
  }
}

void Watcher::Report(const vision::Frame& frame, std::vector<vision::TrackedEvent> events) {
  // Frames must not pile up behind a slow disk, so a job holds its frame only while it is the
  // newest.
  newest_ = std::make_shared<const vision::Frame>(frame);
  clerk_.Give([&clerk = clerk_, newest = std::weak_ptr(newest_), events = std::move(events),
               camera = tracker_.PresentCamera(), since = tracker_.CameraSince(),
               complete_until = tracker_.CompleteUntil()](Referee& referee) {
    for (const vision::TrackedEvent& tracked : events) {
      referee.Look(tracked.frame, camera, since);
      referee.Read(tracked);
    }
    referee.AdvanceTo(complete_until);
    if (const auto latest = newest.lock()) referee.Look(*latest, camera, since);
    if (!events.empty()) clerk.PostSightings();
  });
}

void Watcher::Show(const std::optional<vision::Frame>& frame) {
  const auto shown = board_.View();
  const vision::LiveStatus status = source_->Status();
  const std::string trouble =
      status.state == vision::LiveState::kLive ? tracker_.WhyNoCamera() : status.text;
  std::map<BaseRef, Presence> presence;
  for (const BaseRef base : bases_) presence[base] = tracker_.PresenceOf(base);

  const auto now = std::chrono::steady_clock::now();
  const auto gap = tracker_.IsIdle() && tracker_.PresentCamera() ? kBetweenPicturesWhenStill
                                                                 : kBetweenPicturesInPlay;
  const bool picture_due = frame && (!last_picture_ || now > *last_picture_ + gap);
  if (!picture_due && trouble == shown->source_status && presence == shown->presence) return;

  std::shared_ptr<const Picture> picture;
  if (picture_due) last_picture_ = now;
  if (picture_due && !shown->frozen) {
    picture = std::make_shared<const Picture>(
        Picture{frame->Colour(), tracker_.PresentCamera(), frame->Time()});
  }
  const Seconds time = source_->Now();
  board_.Post([&](SessionView& view) {
    if (picture && !view.frozen) view.picture = picture;
    view.source_status = trouble;
    view.presence = std::move(presence);
    view.time = time;
  });
}

}  // namespace umpire::session
