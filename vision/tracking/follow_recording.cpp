#include "vision/tracking/follow_recording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <thread>
#include <utility>

#include "rules/vocabulary/lengths.h"
#include "vision/sources/clip_reader.h"
#include "vision/tracking/leap_planner.h"

namespace umpire::vision {
namespace {

constexpr Seconds kWantedSpacing{0.1};
// After more than this is lost, what the table shows cannot be put down to one action.
constexpr Seconds kLongestBridgedDamage{4.5};
// Less than this at the very end, as when a recorder is killed, is too short to hold an action.
constexpr Seconds kLongestSlightLoss{2};
constexpr Seconds kTimeToSettle{2};
constexpr std::size_t kMostPicturesHeld = 4;

class Follower {
 public:
  Follower(Tracker& tracker, const FollowCallbacks& callbacks, Seconds start, Seconds play_begins)
      : tracker_(tracker), callbacks_(callbacks), start_(start), play_begins_(play_begins) {}

  // Returns whether to go on to the next.
  bool FollowClip(const Clip& clip, bool is_last) {
    ClipReader reader(clip, kWantedSpacing);
    if (start_ > clip.start) reader.SeekBefore(start_);
    while (const std::optional<Frame> frame = NextFrameOrLeap(reader)) {
      Warn(reader.TakeWarnings());
      if (frame->Time() < start_) continue;
      if (HasMissedPlay(*frame, reader.LostBeforeLast())) {
        report_.unread_rest = fmt::format(
            "{}: play went on in the part that is lost, so nothing after {} was judged. To judge "
            "the rest by itself, begin a new match with --start {:.0f}.",
            clip.file.string(), FormatClock(*fed_until_),
            std::ceil((frame->Time() + kTimeToSettle).value));
        return false;
      }
      Enqueue(tracker_.Feed(*frame), reader);
      fed_until_ = frame->Time();
      DeliverUntil(tracker_.CompleteUntil());
      WatchForLostTable();
      report_.stopped = callbacks_.on_progress && !callbacks_.on_progress(tracker_.CompleteUntil());
      if (report_.stopped) return false;
    }
    Warn(reader.TakeWarnings());
    if (const std::optional<std::string> why = reader.WhyEndedEarly()) {
      lost_at_end_ = clip.End() - fed_until_.value_or(start_);
      const bool is_slight =
          fed_until_ && lost_at_end_ <= kLongestSlightLoss && !reader.HasRestartedClock();
      if (is_last && !is_slight) {
        report_.unread_rest = why;
      } else {
        Warn({*why});
      }
    }
    return true;
  }

  FollowReport Finish() {
    if (!report_.stopped) {
      for (TrackedEvent& event : tracker_.Flush()) InsertByTime(std::move(event));
    }
    DeliverUntil(pending_.empty() ? start_ : pending_.back().event.time);
    if (table_lost_at_ && !report_.stopped) {
      Warn({fmt::format("Nothing after {} was judged: the table was not seen again.",
                        FormatClock(*table_lost_at_))});
    }
    return report_;
  }

 private:
  void WatchForLostTable() {
    const bool is_lost = has_first_view_ && !tracker_.WhyNotTracking().empty();
    if (is_lost == table_lost_at_.has_value()) return;
    table_lost_at_ = is_lost ? fed_until_ : std::nullopt;
    Warn({is_lost ? fmt::format("From {} the table could not be followed. {}",
                                FormatClock(*fed_until_), tracker_.WhyNotTracking())
                  : fmt::format("From {} the table is followed again.", FormatClock(*fed_until_))});
  }

  std::optional<Frame> NextFrameOrLeap(ClipReader& reader) {
    if (!fed_until_ || !tracker_.IsIdle()) {
      planner_.NoteMotion(fed_until_.value_or(0_s));
      return reader.Next();
    }
    const std::size_t cores = std::clamp(std::thread::hardware_concurrency(), 2U, 6U);
    for (std::vector<ClipReader::Leap> plan;
         !(plan = planner_.Plan(*fed_until_, reader.LeapsAhead())).empty();) {
      // The longer the table has been still, the more of the later keys are likely to be needed.
      plan.resize(std::min({plan.size(), leaps_in_a_row_ + 2, cores}));
      reader.PrepareKeyFrames(plan);
      std::optional<Frame> key = reader.PeekAtKeyFrame(plan.front().to);
      if (key && !tracker_.SeesChange(*key)) {
        reader.LeapToKeyFrame(plan.front().to);
        planner_.NoteLeap(*fed_until_, plan.front());
        ++leaps_in_a_row_;
        return key;
      }
      planner_.NoteChangeAt(plan.front().to);
    }
    leaps_in_a_row_ = 0;
    return reader.Next();
  }

  bool HasMissedPlay(const Frame& frame, Seconds lost) {
    lost += std::exchange(lost_at_end_, 0_s);
    // Whoever goes on with a match from where damage stopped it means to cross that damage.
    const bool is_resumed_here =
        !fed_until_ || (start_ > 0_s && *fed_until_ < start_ + kLongestBridgedDamage);
    return lost > kLongestBridgedDamage && frame.Time() > play_begins_ && !is_resumed_here &&
           tracker_.PresentCamera() && tracker_.SeesChange(frame);
  }

  void Enqueue(std::vector<TrackedEvent> events, const ClipReader& reader) {
    for (TrackedEvent& tracked : events) {
      if (has_first_view_) {
        planner_.NoteAction(
            reader.PeakBytesPerHalfSecond(tracked.event.time - 1_s, tracked.event.time + 1_s));
      }
      has_first_view_ =
          has_first_view_ || std::holds_alternative<event::FirstViewRead>(tracked.event.what);
      InsertByTime(std::move(tracked));
    }
  }

  void InsertByTime(TrackedEvent tracked) {
    // Frames are large. In a long queue the later events share one, which shows them all.
    if (pending_.size() >= kMostPicturesHeld) {
      for (std::size_t i = kMostPicturesHeld - 1; i < pending_.size(); ++i)
        pending_[i].frame = tracked.frame;
    }
    const auto time_of = [](const TrackedEvent& held) { return held.event.time; };
    const auto place = std::ranges::upper_bound(pending_, tracked.event.time, {}, time_of);
    pending_.insert(place, std::move(tracked));
  }

  void DeliverUntil(Seconds time) {
    Warn(tracker_.TakeWarnings());
    for (; !pending_.empty() && pending_.front().event.time <= time; pending_.pop_front()) {
      if (callbacks_.on_event) callbacks_.on_event(pending_.front());
    }
  }

  void Warn(const std::vector<std::string>& warnings) const {
    if (callbacks_.on_warning) std::ranges::for_each(warnings, callbacks_.on_warning);
  }

  Tracker& tracker_;
  const FollowCallbacks& callbacks_;
  Seconds start_, play_begins_;
  FollowReport report_;
  std::deque<TrackedEvent> pending_;
  LeapPlanner planner_;
  std::size_t leaps_in_a_row_ = 0;
  std::optional<Seconds> fed_until_, table_lost_at_;
  Seconds lost_at_end_;
  bool has_first_view_ = false;
};

}  // namespace

FollowReport FollowRecording(const Recording& recording, Tracker& tracker, Seconds start,
                             const FollowCallbacks& callbacks, Seconds play_begins) {
  Follower follower(tracker, callbacks, start, play_begins);
  for (const Clip& clip : recording.Clips()) {
    if (start < clip.End() && !follower.FollowClip(clip, &clip == &recording.Clips().back())) break;
  }
  FollowReport report = follower.Finish();
  if (!report.stopped && !report.unread_rest && callbacks.on_progress) {
    callbacks.on_progress(recording.Duration());
  }
  return report;
}

}  // namespace umpire::vision
