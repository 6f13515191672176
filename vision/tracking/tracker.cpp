#include "vision/tracking/tracker.h"

#include <algorithm>
#include <utility>

#include "vision/tracking/close_look.h"
#include "vision/tracking/debug_picture.h"
#include "vision/tracking/observer/camera_observer.h"

namespace umpire::vision {
namespace {

constexpr Seconds kLongestBackdating{1.2};
constexpr int kSmallestPicture = 32;

}  // namespace

struct Tracker::Impl {
  Impl(TableModel table, const std::optional<calibration::Lens>& lens,
       const BelievedTable& believed, const TrackerOptions& chosen)
      : model(std::move(table)),
        options(chosen),
        specs(PieceSpecsOf(model)),
        observer(model, specs, lens, options.observer),
        belief(model, specs, believed, options.belief),
        relief(believed.relief) {}

  std::vector<TrackedEvent> Feed(const Frame& frame) {
    if (last && frame.Time() < last->Time() + spacing) return {};
    if (std::min(frame.Size().width, frame.Size().height) < kSmallestPicture) return {};
    last = frame;
    const std::optional<Observation> observation =
        observer.Observe(frame, belief.Expected(), relief);
    std::vector<TableEvent> events;
    if (observation) {
      last_aligned = frame;
      events = belief.Update(*observation);
      has_first_view = has_first_view || std::ranges::any_of(events, [](const TableEvent& event) {
                         return std::holds_alternative<event::FirstViewRead>(event.what);
                       });
    }
    spacing = SpacingWanted();
    trouble = observer.Pose().Trouble();
    if (trouble.empty() && belief.AreMostUnreadable()) {
      trouble =
          "Most of the markers cannot be read, so moves may be missed. Check the camera's focus, "
          "and look for glare.";
    }
    return Publish(std::move(events));
  }

  [[nodiscard]] Seconds SpacingWanted() const {
    const auto is_sliding_or_just_let_go = [](const PieceTrack& piece) {
      return piece.IsJustLetGo() ||
             (piece.IsArriving() && piece.LastObservation().hand_at_arrival &&
              piece.Expected().is_moving);
    };
    if (std::ranges::any_of(belief.Pieces(), &PieceTrack::AwaitsSecondReading)) return 0_s;
    if (std::ranges::any_of(belief.Pieces(), is_sliding_or_just_let_go))
      return options.between_frames_in_pursuit;
    const bool is_in_play =
        !has_first_view || std::ranges::any_of(belief.Pieces(), &PieceTrack::NeedsFastSampling);
    return is_in_play ? options.between_frames_in_play : options.between_frames;
  }

  std::vector<TrackedEvent> Flush() {
    if (!last_aligned) return {};
    has_first_view = true;
    return Publish(belief.Finish());
  }

  // Returns the view, if that is for a ViewJoiner.
  std::shared_ptr<const CameraView> MeasureArrivals(std::vector<TableEvent>& events) {
    constexpr double kSigmasInBound = 2.45;
    if (events.empty()) return nullptr;
    const AnchorTracker& anchors = observer.Pose().Aligned();
    std::set<MarkerId> wanted;
    Millimetres shake;
    for (const TableEvent& event : events) {
      for (const auto& [piece, place] : PlacesOf(model, event)) {
        wanted.insert(piece);
        shake = std::max(shake, kSigmasInBound * anchors.SigmaAt(place.pose.at));
      }
    }
    const bool is_joined = options.observer.is_one_of_several;
    const bool is_whole =
        is_joined && anchors.Fitted().camera != std::exchange(viewed_by, anchors.Fitted().camera);
    if (is_whole) wanted = PiecesInView();
    if (wanted.empty() && !is_whole) return nullptr;
    CameraView view = LookClosely(observer, *last_aligned, belief.Pieces(), wanted, is_whole);
    const auto places = PlacesOnUnevenGround(model, view, shake, relief);
    for (TableEvent& event : events) SetPlaces(model, places, event);
    return is_joined ? std::make_shared<const CameraView>(std::move(view)) : nullptr;
  }

  [[nodiscard]] std::set<MarkerId> PiecesInView() const {
    std::set<MarkerId> pieces;
    for (const PieceTrack& piece : belief.Pieces()) {
      if (piece.IsReadAtRest() && !observer.Pose().IsLost())
        pieces.insert(piece.Spec().FirstMarker());
    }
    return pieces;
  }

  std::vector<TrackedEvent> Publish(std::vector<TableEvent> events) {
    for (TableEvent& event : events) event.time = std::max(event.time, complete_until);
    std::ranges::stable_sort(events, {}, &TableEvent::time);
    std::vector<TrackedEvent> tracked;
    tracked.reserve(events.size());
    const std::shared_ptr<const CameraView> view = MeasureArrivals(events);
    for (TableEvent& event : events) tracked.push_back({std::move(event), *last_aligned, view});
    const Seconds recent = last->Time() - kLongestBackdating;
    complete_until =
        std::max(complete_until, std::min(recent, belief.PendingSince().value_or(recent)));
    return tracked;
  }

  const TableModel model;
  const TrackerOptions options;
  const std::vector<PieceSpec> specs;
  CameraObserver observer;
  TableBelief belief;
  calibration::Relief relief;
  calibration::Camera viewed_by;
  std::optional<Frame> last, last_aligned;
  bool has_first_view = false;
  Seconds spacing;
  std::string trouble = observer.Pose().Trouble();
  Seconds complete_until;
};

Tracker::Tracker(const TableModel& model, const std::optional<calibration::Lens>& lens,
                 const BelievedTable& believed, const TrackerOptions& options)
    : impl_(std::make_unique<Impl>(model, lens, believed, options)) {}
Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;
Tracker::~Tracker() = default;

std::vector<TrackedEvent> Tracker::Feed(const Frame& frame) { return impl_->Feed(frame); }
std::vector<TrackedEvent> Tracker::Flush() { return impl_->Flush(); }
Seconds Tracker::CompleteUntil() const { return impl_->complete_until; }

bool Tracker::IsIdle() const {
  return impl_->observer.IsUpToDate() && !impl_->belief.NeedsFrames();
}

bool Tracker::SeesChange(const Frame& frame) const { return impl_->observer.SeesChange(frame); }

std::shared_ptr<const calibration::Camera> Tracker::PresentCamera() const {
  return impl_->observer.Pose().Published();
}
Seconds Tracker::CameraSince() const { return impl_->observer.Pose().PublishedAt(); }
const std::string& Tracker::WhyNotTracking() const { return impl_->trouble; }

Presence Tracker::PresenceOf(BaseRef base) const {
  const PieceTrack* found = nullptr;
  for (const PieceTrack& piece : impl_->belief.Pieces()) {
    const std::optional<BaseRef>& ref = piece.Spec().ref;
    if (ref && ref->unit == base.unit && (!found || *ref == base)) found = &piece;
  }
  return found ? found->Whereabouts() : Presence::kOffTable;
}

Presence Tracker::PresenceOf(MarkerId token) const {
  for (const PieceTrack& piece : impl_->belief.Pieces()) {
    if (piece.Spec().FirstMarker() == token) return piece.Whereabouts();
  }
  return Presence::kOffTable;
}

std::set<MarkerId> Tracker::PiecesInView() const { return impl_->PiecesInView(); }
const calibration::Relief& Tracker::Ground() const { return impl_->relief; }
void Tracker::SetLandmarks(std::vector<Anchor> landmarks) {
  impl_->observer.Pose().SetLandmarks(std::move(landmarks));
}

std::vector<std::string> Tracker::TakeWarnings() {
  // Until then the camera may still be being aimed.
  if (!impl_->has_first_view) return {};
  std::vector<std::string> warnings = impl_->observer.Pose().TakeWarnings();
  std::ranges::move(impl_->belief.TakeWarnings(), std::back_inserter(warnings));
  return warnings;
}

std::optional<Seconds> Tracker::LastLookedAt() const {
  return impl_->last ? std::optional(impl_->last->Time()) : std::nullopt;
}

cv::Mat Tracker::DebugPicture() const {
  if (!impl_->last) return {};
  return DrawDebugPicture(*impl_->last, impl_->observer, impl_->belief, impl_->trouble);
}

}  // namespace umpire::vision
