#include "vision/tracking/tracker.h"

#include <algorithm>

#include "vision/tracking/event_reporter.h"
#include "vision/tracking/observer/camera_pose_monitor.h"
#include "vision/tracking/observer/marker_searcher.h"

namespace umpire::vision {
namespace {

constexpr Seconds kBetweenFrames{0.095};
constexpr Seconds kBetweenFramesInPursuit{0.06};
constexpr Seconds kLongestFirstView{2};
constexpr Seconds kLongestBackdating{1.2};
constexpr int kSmallestPicture = 32;

}  // namespace

struct Tracker::Impl {
  Impl(const TableModel& played, const std::optional<calibration::Lens>& lens,
       const BelievedTable& believed)
      : model(played),
        reader(model),
        kinds(PieceKindsOf(model)),
        pieces(kinds.begin(), kinds.end()),
        groups(GroupsOf(pieces)),
        pose_monitor(model, reader, notices, lens),
        searcher(pieces, pose_monitor) {
    for (PieceTrack& piece : pieces) {
      const PieceKind& kind = piece.Kind();
      const MarkerId marker = kind.base.markers.front().id;
      if (kind.ref && believed.bases.contains(*kind.ref))
        piece.Assume(model, believed.bases.at(*kind.ref));
      if (!kind.ref && believed.tokens.contains(marker))
        piece.Assume(model, {believed.tokens.at(marker)});
    }
  }

  std::vector<TrackedEvent> Feed(const Frame& frame) {
    const Seconds spacing = searcher.IsPursuing() ? kBetweenFramesInPursuit : kBetweenFrames;
    if (last && frame.Time() < last->Time() + spacing) return {};
    if (std::min(frame.Size().width, frame.Size().height) < kSmallestPicture) return {};
    last = frame;
    if (scene && scene->Grid().Picture() == frame.Size()) {
      scene->See(frame);
    } else {
      scene.emplace(frame);
    }
    if (const auto change = pose_monitor.Check(frame, *scene)) TakeNewCamera(change->slack);
    std::vector<TableEvent> events;
    if (pose_monitor.IsTrusted()) {
      scene->MarkTrusted();
      FrameContext context = NewContext();
      ReadPieces(context);
      events = has_first_view ? Report(context, false) : ReportFirstView(context);
    }
    return Publish(std::move(events));
  }

  std::vector<TrackedEvent> Flush() {
    if (!pose_monitor.IsTrusted()) return {};
    FrameContext context = NewContext();
    GatherClaims(context);
    std::vector<TableEvent> events =
        has_first_view ? Report(context, true) : FirstViewEvents(context);
    for (const PieceTrack& piece : pieces) {
      if (!piece.Kind().ref || !piece.LiftedAt()) continue;
      notices.Add(NameOfPiece(model, piece.Kind()) +
                  " had just been lifted when the video ended. It is not counted as moved or as "
                  "taken off.");
    }
    return Publish(std::move(events));
  }

  bool IsIdle() const {
    if (!scene || pose_monitor.NeedsFrames(*scene)) return false;
    if (!pose_monitor.IsTrusted()) return true;
    const Seconds now = last->Time();
    return has_first_view && searcher.IsUpToDate(*scene) &&
           std::ranges::none_of(pieces,
                                [&](const PieceTrack& piece) { return piece.NeedsFrames(now); });
  }

  FrameContext NewContext() { return {model, *last, *scene, reader, pose_monitor.Fitted()}; }

  void TakeNewCamera(Millimetres slack) {
    scene->Aim(pose_monitor.Fitted().camera, model.table);
    for (PieceTrack& piece : pieces) piece.OnCameraRefit(has_first_view ? slack : 0_mm, *scene);
    searcher.StartAgain();
  }

  void GatherClaims(FrameContext& context) const {
    context.claims.clear();
    for (const PieceTrack& piece : pieces) piece.AddClaims(context.fitted.camera, context.claims);
  }

  void ReadPieces(FrameContext& context) {
    for (PieceTrack& piece : pieces) piece.Read(context);
    searcher.SearchChanges(context);
    GatherClaims(context);
    for (PieceTrack& piece : pieces) piece.Judge(context);
    searcher.SearchAllIfDue(context);
  }

  std::vector<TableEvent> Report(const FrameContext& context, bool hurry) {
    std::vector<TableEvent> events;
    for (const PieceGroup group : groups) {
      ReportDepartures(context, group, notices, events);
      ReportArrival(context, group, hurry, notices, events);
    }
    return events;
  }

  std::vector<TableEvent> ReportFirstView(const FrameContext& context) {
    const Seconds waited = context.Now() - pose_monitor.Since();
    if (waited < 0.4_s ||
        (waited < kLongestFirstView && std::ranges::any_of(pieces, &PieceTrack::IsArriving)))
      return {};
    return FirstViewEvents(context);
  }

  std::vector<TableEvent> FirstViewEvents(const FrameContext& context) {
    has_first_view = true;
    pose_monitor.Confirm();
    for (PieceTrack& piece : pieces) piece.SettleIfSteady(context.Now());
    std::vector<TableEvent> events = Report(context, true);
    events.push_back({.what = event::FirstViewRead{}});
    for (TableEvent& event : events) event.time = pose_monitor.Since();
    return events;
  }

  std::vector<TrackedEvent> Publish(std::vector<TableEvent> events) {
    std::vector<TrackedEvent> tracked;
    for (TableEvent& event : events) event.time = std::max(event.time, complete_until);
    std::ranges::stable_sort(events, {}, &TableEvent::time);
    tracked.reserve(events.size());
    for (TableEvent& event : events) tracked.push_back({std::move(event), *last});

    Seconds earliest = last->Time() - kLongestBackdating;
    if (!has_first_view && pose_monitor.IsTrusted())
      earliest = std::min(earliest, pose_monitor.Since());
    for (const PieceTrack& piece : pieces) {
      earliest = std::min(
          {earliest, piece.ArrivedAt().value_or(earliest), piece.LiftedAt().value_or(earliest)});
    }
    complete_until = std::max(complete_until, earliest);
    return tracked;
  }

  const TableModel model;
  const MarkerReader reader;
  const std::vector<PieceKind> kinds;
  std::vector<PieceTrack> pieces;
  const std::vector<PieceGroup> groups;
  Notices notices;
  CameraPoseMonitor pose_monitor;
  MarkerSearcher searcher;
  std::optional<BackgroundModel> scene;
  std::optional<Frame> last;
  bool has_first_view = false;
  Seconds complete_until;
};

Tracker::Tracker(const TableModel& model, const std::optional<calibration::Lens>& lens,
                 const BelievedTable& believed)
    : impl_(std::make_unique<Impl>(model, lens, believed)) {}
Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;
Tracker::~Tracker() = default;

std::vector<TrackedEvent> Tracker::Feed(const Frame& frame) { return impl_->Feed(frame); }
std::vector<TrackedEvent> Tracker::Flush() { return impl_->Flush(); }
Seconds Tracker::CompleteUntil() const { return impl_->complete_until; }
bool Tracker::IsIdle() const { return impl_->IsIdle(); }

bool Tracker::SeesChange(const Frame& frame) const {
  return !impl_->scene || impl_->scene->WouldSeeChange(frame);
}

std::shared_ptr<const calibration::Camera> Tracker::PresentCamera() const {
  return impl_->pose_monitor.Shared();
}
Seconds Tracker::CameraSince() const { return impl_->pose_monitor.Since(); }
const std::string& Tracker::WhyNoCamera() const { return impl_->pose_monitor.Trouble(); }

Presence Tracker::PresenceOf(BaseRef base) const {
  const PieceTrack* found = nullptr;
  for (const PieceTrack& piece : impl_->pieces) {
    const std::optional<BaseRef>& ref = piece.Kind().ref;
    if (ref && ref->unit == base.unit && (!found || *ref == base)) found = &piece;
  }
  return found ? found->Whereabouts() : Presence::kOffTable;
}

Presence Tracker::PresenceOf(MarkerId token) const {
  for (const PieceTrack& piece : impl_->pieces) {
    if (piece.Kind().base.markers.front().id == token) return piece.Whereabouts();
  }
  return Presence::kOffTable;
}

std::vector<std::string> Tracker::TakeWarnings() { return impl_->notices.Take(); }

}  // namespace umpire::vision
