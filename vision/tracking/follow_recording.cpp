#include "vision/tracking/follow_recording.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "rules/vocabulary/lengths.h"
#include "vision/sources/file_reader.h"

namespace umpire::vision {
namespace {

constexpr Seconds kWantedSpacing{0.1};
// Too short for a token to be put down, be seen to lie there, and be taken away again.
constexpr Seconds kLongestBlindLeap{2.6};
// After more than this is lost, what the table shows cannot be put down to one action.
constexpr Seconds kLongestBridgedDamage{4.5};
constexpr std::size_t kMostPicturesHeld = 6;

class Follower {
 public:
  Follower(Tracker& tracker, const FollowCallbacks& callbacks)
      : tracker_(tracker), callbacks_(callbacks) {}

  enum class Outcome { kGoOn, kStopped, kDamaged };

  Outcome FollowPart(const RecordingPart& part, Seconds start) {
    FileReader reader(part.file, part.start, kWantedSpacing);
    if (start > part.start) reader.SeekBefore(start);
    while (const std::optional<Frame> frame = NextWorthSeeing(reader)) {
      Warn(reader.TakeWarnings());
      if (frame->Time() < start) continue;
      if (IsCutAdrift(*frame, reader.LostBeforeLast())) return Outcome::kDamaged;
      Hold(tracker_.Feed(*frame), reader);
      fed_until_ = frame->Time();
      GiveUntil(tracker_.CompleteUntil());
      if (callbacks_.on_progress && !callbacks_.on_progress(tracker_.CompleteUntil()))
        return Outcome::kStopped;
    }
    Warn(reader.TakeWarnings());
    if (reader.EndedEarly() && fed_until_) lost_at_end_ = part.start + part.duration - *fed_until_;
    return Outcome::kGoOn;
  }

  void Finish(bool flush) {
    if (flush) {
      for (TrackedEvent& event : tracker_.Flush()) Insert(std::move(event));
    }
    GiveUntil(Seconds{1e18});
  }

 private:
  // Between two key frames that look alike, something may have come and gone. It would have taken
  // about as many bytes as the quietest action so far did.
  bool IsSafe(const FileReader::Leap& leap) const {
    return leap.to <= *fed_until_ + kLongestBlindLeap ||
           (quietest_action_ && leap.busiest_bytes < 0.6 * *quietest_action_);
  }

  // A look at a key frame costs as much as a dozen other frames, and is wasted if it differs.
  bool IsPromising(const FileReader::Leap& leap) const {
    const bool looks_busy =
        quietest_action_ && leap.busiest_bytes > std::max(*quietest_action_, 1.5 * busiest_leap_);
    return leap.to != refused_leap_ &&
           (!looks_busy || *fed_until_ > idle_since_ + kLongestBlindLeap);
  }

  std::optional<Frame> NextWorthSeeing(FileReader& reader) {
    if (!fed_until_ || !tracker_.IsIdle()) {
      refused_leap_.reset();
      idle_since_ = fed_until_.value_or(0_s);
      return reader.Next();
    }
    const std::optional<FileReader::Leap> leap = reader.NextLeap();
    if (leap && IsSafe(*leap) && IsPromising(*leap)) {
      std::optional<Frame> key = reader.PeekAtLeap();
      if (key && !tracker_.SeesChange(*key)) {
        reader.TakeLeap();
        busiest_leap_ = std::max(busiest_leap_, leap->busiest_bytes);
        return key;
      }
      refused_leap_ = leap->to;
    }
    return reader.Next();
  }

  bool IsCutAdrift(const Frame& frame, Seconds lost) {
    lost += std::exchange(lost_at_end_, 0_s);
    if (lost <= kLongestBridgedDamage || !tracker_.PresentCamera() || !tracker_.SeesChange(frame))
      return false;
    Warn({fmt::format(
        "Play went on in the part that is lost, so nothing after {} was judged. To judge "
        "the rest by itself, use --start {:.0f}.",
        FormatClock(*fed_until_), std::ceil(frame.Time().value))});
    return true;
  }

  void Hold(std::vector<TrackedEvent> events, const FileReader& reader) {
    for (TrackedEvent& tracked : events) {
      if (has_first_view_) {
        const double bytes =
            reader.BusiestBytes(tracked.event.time - 1_s, tracked.event.time + 1_s);
        if (bytes > 0) quietest_action_ = std::min(bytes, quietest_action_.value_or(bytes));
      }
      has_first_view_ =
          has_first_view_ || std::holds_alternative<event::FirstViewRead>(tracked.event.what);
      Insert(std::move(tracked));
    }
  }

  void Insert(TrackedEvent tracked) {
    // Frames are large. In a long queue the later events share one, which shows them all.
    if (held_.size() >= kMostPicturesHeld) {
      for (std::size_t i = kMostPicturesHeld - 1; i < held_.size(); ++i)
        held_[i].frame = tracked.frame;
    }
    const auto time_of = [](const TrackedEvent& held) { return held.event.time; };
    const auto place = std::ranges::upper_bound(held_, tracked.event.time, {}, time_of);
    held_.insert(place, std::move(tracked));
  }

  void GiveUntil(Seconds time) {
    Warn(tracker_.TakeWarnings());
    for (; !held_.empty() && held_.front().event.time <= time; held_.pop_front()) {
      if (callbacks_.on_event) callbacks_.on_event(held_.front());
    }
  }

  void Warn(const std::vector<std::string>& warnings) const {
    if (callbacks_.on_warning) std::ranges::for_each(warnings, callbacks_.on_warning);
  }

  Tracker& tracker_;
  const FollowCallbacks& callbacks_;
  std::deque<TrackedEvent> held_;
  std::optional<Seconds> fed_until_, refused_leap_;
  Seconds idle_since_, lost_at_end_;
  double busiest_leap_ = 0;
  std::optional<double> quietest_action_;
  bool has_first_view_ = false;
};

}  // namespace

bool FollowRecording(const Recording& recording, Tracker& tracker, Seconds start,
                     const FollowCallbacks& callbacks) {
  Follower follower(tracker, callbacks);
  auto outcome = Follower::Outcome::kGoOn;
  for (const RecordingPart& part : recording.Parts()) {
    if (outcome == Follower::Outcome::kGoOn && start < part.start + part.duration)
      outcome = follower.FollowPart(part, start);
  }
  const bool stopped = outcome == Follower::Outcome::kStopped;
  follower.Finish(!stopped);
  if (!stopped && callbacks.on_progress) callbacks.on_progress(recording.Duration());
  return !stopped;
}

}  // namespace umpire::vision
