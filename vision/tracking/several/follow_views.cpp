#include "vision/tracking/several/follow_views.h"

#include <fmt/core.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "rules/vocabulary/input_error.h"
#include "vision/tracking/several/clock_offset.h"

namespace umpire::vision {
namespace {

// What one view's thread has found, on its own clock.
struct ViewNews {
  std::vector<SeenEvent> events;
  std::vector<CameraProgress> progress;  // Each change of the pieces in view, and the latest.
  std::vector<std::pair<Seconds, std::shared_ptr<const calibration::Camera>>> cameras;
  std::vector<std::string> warnings;
};

struct ViewState {
  ViewNews news;
  std::vector<PutDown> put_downs;
  std::shared_ptr<const calibration::Camera> camera;
  Seconds looked_at;
  bool has_first_view = false, is_over = false, has_tried = false;
  FollowReport report;
  std::exception_ptr failure;
};

class ViewsFollower {
 public:
  ViewsFollower(const TableModel& model, std::span<RecordedView> views, ViewJoiner& joiner,
                const ViewCallbacks& callbacks)
      : model_(model),
        views_(views),
        joiner_(joiner),
        callbacks_(callbacks),
        states_(views.size()) {}

  FollowReport Run(Seconds start, Seconds play_begins) {
    std::vector<std::jthread> threads;
    for (std::size_t view = 0; view < views_.size(); ++view) {
      const std::optional<Seconds> offset = views_[view].offset;
      threads.emplace_back([=, this](const std::stop_token& stop) {
        Follow(view, offset ? std::max(0_s, start - *offset) : 0_s,
               play_begins - offset.value_or(0_s), stop);
      });
    }
    for (bool is_over = false; !is_over;) {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, std::chrono::milliseconds(40));
      is_over = std::ranges::all_of(states_, &ViewState::is_over);
      for (const ViewState& state : states_) {
        if (state.failure) std::rethrow_exception(state.failure);
      }
      const Seconds read_until = states_.front().looked_at;
      std::vector<ViewNews> news;
      if (FindOffsets(is_over)) {
        for (ViewState& state : states_) news.push_back(std::exchange(state.news, {}));
      }
      lock.unlock();
      Deliver(news);
      if (!callbacks_.on_progress(joiner_.CompleteUntil(), read_until)) return {.stopped = true};
    }
    for (const ViewState& state : std::span(states_).subspan(1)) {
      if (state.report.unread_rest) callbacks_.on_warning(*state.report.unread_rest);
    }
    return states_.front().report;
  }

 private:
  void Follow(std::size_t view, Seconds start, Seconds play_begins, const std::stop_token& stop) {
    ViewState& state = states_[view];
    const FollowCallbacks own{
        .on_event = [&](const TrackedEvent& tracked) { NoteEvent(state, tracked); },
        .on_progress =
            [&](Seconds complete_until) { return NoteFrame(view, complete_until, stop); },
        .on_warning =
            [&](const std::string& text) {
              const std::scoped_lock lock(mutex_);
              state.news.warnings.push_back(fmt::format("Camera {}: {}", view + 1, text));
            }};
    try {
      state.report =
          FollowRecording(*views_[view].recording, views_[view].tracker, start, own, play_begins);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      state.failure = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    state.news.progress.push_back({.looked_at = state.looked_at + 10_s, .is_following = false});
    state.is_over = true;
    changed_.notify_all();
  }

  void NoteEvent(ViewState& state, const TrackedEvent& tracked) {
    const std::scoped_lock lock(mutex_);
    const TableEvent& event = tracked.event;
    state.news.events.push_back({event, tracked.frame.Time(), tracked.view});
    if (!state.has_first_view) {
      UpdateLandmarks(model_, event, landmarks_);
      state.has_first_view = std::holds_alternative<event::FirstViewRead>(event.what);
      changed_.notify_all();
      return;
    }
    for (const auto& [piece, place] : PlacesOf(model_, event)) {
      state.put_downs.push_back({piece, place.pose.at, event.time,
                                 std::holds_alternative<event::TokenRested>(event.what)});
    }
  }

  bool NoteFrame(std::size_t view, Seconds complete_until, const std::stop_token& stop) {
    if (callbacks_.on_frame) callbacks_.on_frame(view);
    Tracker& tracker = views_[view].tracker;
    ViewState& state = states_[view];
    CameraProgress progress{tracker.LastLookedAt().value_or(0_s), complete_until, complete_until,
                            true, tracker.PiecesInView()};
    std::unique_lock lock(mutex_);
    state.looked_at = progress.looked_at;
    std::vector<CameraProgress>& all = state.news.progress;
    if (all.size() > 1 && all.back().in_view == progress.in_view &&
        all[all.size() - 2].in_view == progress.in_view)
      all.pop_back();
    all.push_back(std::move(progress));
    if (tracker.PresentCamera() != std::exchange(state.camera, tracker.PresentCamera())) {
      state.news.cameras.emplace_back(tracker.CameraSince(), state.camera);
    }
    if (!state.camera) {
      // It may need the pieces that another places, and must not run past them meanwhile.
      const auto may_soon_help = [](const ViewState& other) {
        return !other.is_over && !other.has_first_view && (other.camera || !other.has_tried);
      };
      state.has_tried = true;
      changed_.notify_all();
      changed_.wait(lock, stop, [&] {
        return !landmarks_.empty() || std::ranges::none_of(states_, may_soon_help);
      });
      tracker.SetLandmarks(landmarks_);
    }
    return !stop.stop_requested();
  }

  // Returns whether all are known.
  bool FindOffsets(bool is_over) {
    const auto is_known = [](const RecordedView& view) { return view.offset.has_value(); };
    for (std::size_t round = 0; round < views_.size() && !std::ranges::all_of(views_, is_known);
         ++round) {
      std::vector<PutDown> known;
      for (std::size_t view = 0; view < views_.size(); ++view) {
        for (PutDown one : views_[view].offset ? states_[view].put_downs : std::vector<PutDown>()) {
          one.time += *views_[view].offset;
          known.push_back(one);
        }
      }
      for (std::size_t view = 0; view < views_.size(); ++view) {
        if (!views_[view].offset)
          views_[view].offset = ClockOffset(known, states_[view].put_downs, is_over);
      }
    }
    const auto unknown = std::ranges::find_if_not(views_, is_known);
    if (unknown != views_.end() && is_over) Refuse(unknown - views_.begin());
    return unknown == views_.end();
  }

  [[noreturn]] void Refuse(std::size_t view) const {
    const auto name = [&](std::size_t one) {
      return views_[one].recording->Parts().front().file.string();
    };
    for (const std::size_t one : {std::size_t{0}, view}) {
      if (!states_[one].has_first_view)
        throw InputError(fmt::format("{}: nothing was judged. {}", name(one),
                                     views_[one].tracker.WhyNotTracking()));
    }
    throw InputError(fmt::format(
        "{}: this film has no play in common with {}, so their clocks cannot be matched. Give "
        "films of one game, in which some piece is moved where both can see it.",
        name(view), name(0)));
  }

  void Deliver(std::vector<ViewNews>& news) {
    if (news.empty()) return;
    const bool is_first = !std::exchange(has_offsets_, true);
    for (std::size_t view = 0; view < news.size(); ++view) {
      const Seconds offset = *views_[view].offset;
      if (is_first) callbacks_.on_offset(view, offset);
      std::ranges::for_each(news[view].warnings, callbacks_.on_warning);
      for (const auto& [since, camera] : news[view].cameras)
        callbacks_.on_camera(view, since + offset, camera);
      for (SeenEvent& seen : news[view].events) joiner_.Add(view, Delayed(std::move(seen), offset));
      for (CameraProgress& progress : news[view].progress) {
        for (Seconds* time : {&progress.looked_at, &progress.given_until, &progress.complete_until})
          *time += offset;
        joiner_.NoteProgress(view, std::move(progress));
      }
    }
    std::ranges::for_each(joiner_.TakeEvents(), callbacks_.on_event);
    std::ranges::for_each(joiner_.TakeWarnings(), callbacks_.on_warning);
  }

  static SeenEvent Delayed(SeenEvent seen, Seconds offset) {
    seen.event.time += offset;
    seen.seen_at += offset;
    if (seen.event.there_since) *seen.event.there_since += offset;
    return seen;
  }

  const TableModel& model_;
  std::span<RecordedView> views_;
  ViewJoiner& joiner_;
  const ViewCallbacks& callbacks_;
  bool has_offsets_ = false;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::vector<ViewState> states_;
  std::vector<Anchor> landmarks_;
};

}  // namespace

FollowReport FollowViews(const TableModel& model, std::span<RecordedView> views, ViewJoiner& joiner,
                         Seconds start, const ViewCallbacks& callbacks, Seconds play_begins) {
  return ViewsFollower(model, views, joiner, callbacks).Run(start, play_begins);
}

}  // namespace umpire::vision
