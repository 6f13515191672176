#include "session/live_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace umpire::session {
namespace {

// A still table needs few new pictures, which leaves the window idle.
constexpr std::chrono::milliseconds kBetweenPicturesInPlay{80}, kBetweenStitchesInPlay{250},
    kBetweenPicturesWhenStill{1000};

// A camera that has just lost a piece must not outvote one that reads it.
Presence Likelier(Presence one, Presence other) {
  const auto rank = [](Presence presence) {
    return std::array{0, 2, 1, 3}.at(static_cast<std::size_t>(presence));
  };
  return std::ranges::min(one, other, {}, rank);
}

}  // namespace

LiveTable::LiveTable(std::vector<WatchedCamera> cameras, const vision::BelievedTable& believed,
                     Seconds clock_start, RefereeThread& referee_thread, StateStore& store)
    : referee_thread_(referee_thread),
      store_(store),
      model_(ModelOf(store.Get()->history->GetGame())),
      clock_start_(clock_start),
      latest_(cameras.size()),
      relief_revision_(believed.relief.Revision()) {
  if (cameras.size() > 1)
    joiner_.emplace(model_, cameras.size(), believed, vision::EventOrder::kAsSoonAsKnown);
  for (WatchedCamera& camera : cameras) threads_.emplace_back(std::move(camera));
  const std::function<Seconds()> clock = [this] { return Now(); };
  for (std::size_t camera = 0; camera < threads_.size(); ++camera) {
    threads_[camera].Start(
        [this, camera](CameraNews news, vision::Tracker& tracker) {
          Take(camera, std::move(news), tracker);
        },
        joiner_ ? clock : nullptr);
  }
}

Seconds LiveTable::Now() const {
  if (threads_.size() == 1 || threads_.front().Source().IsFile())
    return threads_.front().Source().Now();
  return clock_start_ +
         Seconds{std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count()};
}

void LiveTable::StopCameras() {
  for (CameraThread& thread : threads_) thread.Stop();
}

// A file must be taken up where the tracker was, but a camera's recording has run on until now.
std::optional<Seconds> LiveTable::Stop() {
  const Seconds end = threads_.front().Source().IsFile() ? 0_s : Now();
  StopCameras();
  return end;
}

void LiveTable::Take(std::size_t camera, CameraNews news, vision::Tracker& tracker) {
  const std::scoped_lock lock(mutex_);
  const std::string who = joiner_ ? fmt::format("Camera {}: ", camera + 1) : "";
  for (const Message& message : news.messages)
    store_.ShowMessage({.is_error = message.is_error, .text = who + message.text});
  if (news.recording) {
    news.recording->camera = camera;
    referee_thread_.Enqueue(
        [video = *news.recording](Referee& referee) { referee.File()->AddVideo(video); });
  }
  Latest& latest = latest_[camera];
  if (news.frame) latest.frame = std::make_shared<const vision::Frame>(*news.frame);
  latest.pose = tracker.PresentCamera();
  latest.pose_since = tracker.CameraSince();
  latest.trouble =
      news.status.state == vision::LiveState::kLive ? tracker.WhyNotTracking() : news.status.text;
  latest.is_idle = tracker.IsIdle() && latest.pose;
  latest.has_ended = news.status.state == vision::LiveState::kEnded;
  for (const UnitId unit : model_.units.Ids()) {
    for (std::size_t base = 0; base < model_.units[unit].bases.size(); ++base)
      latest.presence[{unit, base}] = tracker.PresenceOf({unit, base});
  }
  if (joiner_) {
    Join(camera, news, tracker);
  } else if (news.frame || news.is_last) {
    std::vector<vision::SeenEvent> events;
    events.reserve(news.events.size());
    for (const vision::TrackedEvent& tracked : news.events)
      events.push_back({tracked.event, tracked.frame.Time()});
    Report(events, news.events.empty() ? std::nullopt : std::optional(news.events.front().frame),
           tracker.CompleteUntil(), tracker.Ground());
  }
  Show(news.frame.has_value());
  finished_ += news.is_last ? 1 : 0;
  if (news.is_last && finished_ == latest_.size())
    referee_thread_.Enqueue([](Referee& referee) { referee.GetInterpreter().Finish(); });
}

void LiveTable::Join(std::size_t camera, CameraNews& news, vision::Tracker& tracker) {
  for (const vision::TrackedEvent& tracked : news.events) {
    joiner_->Add(camera, {tracked.event, tracked.frame.Time(), tracked.view});
    vision::UpdateLandmarks(model_, tracked.event, landmarks_);
  }
  const Seconds looked_at = tracker.LastLookedAt().value_or(clock_start_);
  const bool is_live =
      news.status.state == vision::LiveState::kLive || (latest_[camera].has_ended && !news.is_last);
  const bool is_following =
      is_live && (news.frame || looked_at + 1.5_s > Now()) && tracker.WhyNotTracking().empty();
  joiner_->NoteProgress(camera, {looked_at, looked_at, tracker.CompleteUntil(), is_following,
                                 tracker.PiecesInView()});
  if (!is_following) tracker.SetLandmarks(landmarks_);
  std::vector<vision::SeenEvent> events = joiner_->TakeEvents();
  Report(std::move(events), std::nullopt, joiner_->CompleteUntil(), joiner_->Ground());
  for (const std::string& text : joiner_->TakeWarnings()) store_.ShowMessage({.text = text});
}

void LiveTable::Report(std::vector<vision::SeenEvent> events, std::optional<vision::Frame> shown_by,
                       Seconds complete_until, const calibration::Relief& relief) {
  // Frames must not pile up behind a slow disk, so a job holds one only while it is the newest.
  struct Shown {
    std::weak_ptr<const vision::Frame> frame;
    std::shared_ptr<const calibration::Camera> pose;
    Seconds since;
  };
  std::vector<Shown> shown;
  shown.reserve(latest_.size());
  for (const Latest& one : latest_) shown.push_back({one.frame, one.pose, one.pose_since});
  referee_thread_.Enqueue([&referee_thread = referee_thread_, shown, shown_by = std::move(shown_by),
                           events = std::move(events), complete_until](Referee& referee) {
    for (std::size_t camera = 0; camera < shown.size(); ++camera) {
      referee.SetPose(camera, shown[camera].pose, shown[camera].since);
      if (const auto frame = shown[camera].frame.lock())
        referee.SetCurrentFrame(camera, *frame, shown[camera].pose);
    }
    if (shown_by) referee.SetCurrentFrame(0, *shown_by, shown.front().pose);
    for (const vision::SeenEvent& seen : events) referee.Read(seen.event, seen.seen_at);
    referee.AdvanceTo(complete_until);
    if (!events.empty()) referee_thread.NoteTableChanged();
  });
  if (relief.Revision() == std::exchange(relief_revision_, relief.Revision())) return;
  referee_thread_.Enqueue([relief](Referee& referee) { referee.SetRelief(relief); });
  const auto contours =
      std::make_shared<const std::vector<Contour>>(ContoursOf(relief, model_.table));
  store_.Update([&](SessionState& state) { state.relief = contours; });
}

std::string LiveTable::Trouble() const {
  if (!joiner_) return latest_.front().trouble;
  std::string all;
  for (std::size_t camera = 0; camera < latest_.size(); ++camera) {
    if (!latest_[camera].trouble.empty())
      all += fmt::format("{}Camera {}: {}", all.empty() ? "" : " ", camera + 1,
                         latest_[camera].trouble);
  }
  return all;
}

// Until some camera has found the table, it is a raw frame to aim by.
std::shared_ptr<const Picture> LiveTable::NewPicture() {
  for (std::size_t camera = 0; joiner_ && camera < latest_.size(); ++camera) {
    if (latest_[camera].frame) stitched_.Show(camera, *latest_[camera].frame, latest_[camera].pose);
  }
  if (const cv::Mat table = stitched_.Stitched(model_.table); !table.empty()) {
    return std::make_shared<const Picture>(
        Picture{.colour = table, .time = Now(), .squared = true});
  }
  const Latest& first =
      *std::ranges::find_if(latest_, [](const Latest& one) { return one.frame != nullptr; });
  return std::make_shared<const Picture>(
      Picture{first.frame->Colour(), first.pose, first.frame->Time()});
}

void LiveTable::Show(bool has_new_frame) {
  const auto shown = store_.Get();
  const std::string trouble = Trouble();
  std::map<BaseRef, Presence> presence;
  for (const Latest& one : latest_) {
    for (const auto& [base, seen] : one.presence)
      presence[base] = Likelier(seen, presence.contains(base) ? presence[base] : seen);
  }
  const auto now = std::chrono::steady_clock::now();
  const auto in_play = joiner_ ? kBetweenStitchesInPlay : kBetweenPicturesInPlay;
  const auto gap =
      std::ranges::all_of(latest_, &Latest::is_idle) ? kBetweenPicturesWhenStill : in_play;
  const bool picture_due = has_new_frame && (!last_picture_ || now > *last_picture_ + gap);
  if (!picture_due && trouble == shown->source_status && presence == shown->presence) return;

  const std::shared_ptr<const Picture> picture = picture_due ? NewPicture() : nullptr;
  if (picture_due) last_picture_ = now;
  const Seconds time = Now();
  const auto is_lost = [](const Latest& one) {
    return !one.trouble.empty() && one.pose && !one.has_ended;
  };
  store_.Update([&](SessionState& state) {
    if (picture) state.picture = picture;
    state.source_status = trouble;
    state.camera_lost = std::ranges::any_of(latest_, is_lost);
    state.presence = std::move(presence);
    state.time = time;
  });
}

}  // namespace umpire::session
