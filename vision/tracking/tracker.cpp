#include "vision/tracking/tracker.h"

#include <algorithm>

#include "vision/tracking/camera_keeper.h"
#include "vision/tracking/reporter.h"
#include "vision/tracking/searcher.h"

namespace umpire::vision {
namespace {

constexpr Seconds kBetweenGlances{0.095};
constexpr Seconds kBetweenGlancesInPursuit{0.06};
constexpr Seconds kLongestFirstView{2};
constexpr Seconds kLongestBackdating{1.2};
constexpr int kSmallestPicture = 32;

}  // namespace

struct Tracker::Workings {
  Workings(const TableModel& played, const std::optional<calibration::Lens>& lens,
           const BelievedTable& believed)
      : model(played),
        reader(model),
        kinds(PieceKindsOf(model)),
        pieces(kinds.begin(), kinds.end()),
        groups(GroupsOf(pieces)),
        keeper(model, reader, notices, lens),
        searcher(pieces, keeper) {
    for (Piece& piece : pieces) {
      const PieceKind& kind = piece.Kind();
      const MarkerId marker = kind.base.markers.front().id;
      if (kind.ref && believed.bases.contains(*kind.ref))
        piece.Assume(model, believed.bases.at(*kind.ref));
      if (!kind.ref && believed.tokens.contains(marker))
        piece.Assume(model, {believed.tokens.at(marker)});
    }
  }

  std::vector<TrackedEvent> Feed(const Frame& frame) {
    const Seconds spacing = searcher.IsPursuing() ? kBetweenGlancesInPursuit : kBetweenGlances;
    if (last && frame.Time() < last->Time() + spacing) return {};
    if (std::min(frame.Size().width, frame.Size().height) < kSmallestPicture) return {};
    last = frame;
    if (scene && scene->Grid().Picture() == frame.Size()) {
      scene->See(frame);
    } else {
      scene.emplace(frame);
    }
    if (const auto change = keeper.Check(frame, *scene)) TakeNewCamera(change->slack);
    std::vector<TableEvent> events;
    if (keeper.IsTrusted()) {
      scene->Vouch();
      Glance glance = NewGlance();
      ReadPieces(glance);
      events = has_first_view ? Report(glance, false) : ReportFirstView(glance);
    }
    return Publish(std::move(events));
  }

  std::vector<TrackedEvent> Flush() {
    if (!keeper.IsTrusted()) return {};
    Glance glance = NewGlance();
    GatherClaims(glance);
    std::vector<TableEvent> events =
        has_first_view ? Report(glance, true) : FirstViewEvents(glance);
    for (const Piece& piece : pieces) {
      if (!piece.Kind().ref || !piece.LiftedAt()) continue;
      notices.Add(NameOfPiece(model, piece.Kind()) +
                  " had just been lifted when the video ended. It is not counted as moved or as "
                  "taken off.");
    }
    return Publish(std::move(events));
  }

  bool IsIdle() const {
    if (!scene || keeper.NeedsFrames(*scene)) return false;
    if (!keeper.IsTrusted()) return true;
    const Seconds now = last->Time();
    return has_first_view && searcher.IsUpToDate(*scene) &&
           std::ranges::none_of(pieces, [&](const Piece& piece) { return piece.NeedsFrames(now); });
  }

  Glance NewGlance() { return {model, *last, *scene, reader, keeper.Fitted()}; }

  void TakeNewCamera(Millimetres slack) {
    scene->Aim(keeper.Fitted().camera, model.table);
    for (Piece& piece : pieces) piece.Excuse(has_first_view ? slack : 0_mm, *scene);
    searcher.StartAgain();
  }

  void GatherClaims(Glance& glance) const {
    glance.claims.clear();
    for (const Piece& piece : pieces) piece.AddClaims(glance.fitted.camera, glance.claims);
  }

  void ReadPieces(Glance& glance) {
    for (Piece& piece : pieces) piece.Read(glance);
    searcher.SearchChanges(glance);
    GatherClaims(glance);
    for (Piece& piece : pieces) piece.Judge(glance);
    searcher.SearchAllIfDue(glance);
  }

  std::vector<TableEvent> Report(const Glance& glance, bool hurry) {
    std::vector<TableEvent> events;
    for (const PieceGroup group : groups) {
      ReportDepartures(glance, group, notices, events);
      ReportArrival(glance, group, hurry, notices, events);
    }
    return events;
  }

  std::vector<TableEvent> ReportFirstView(const Glance& glance) {
    const Seconds waited = glance.Now() - keeper.Since();
    if (waited < 0.4_s ||
        (waited < kLongestFirstView && std::ranges::any_of(pieces, &Piece::IsArriving)))
      return {};
    return FirstViewEvents(glance);
  }

  std::vector<TableEvent> FirstViewEvents(const Glance& glance) {
    has_first_view = true;
    keeper.Confirm();
    for (Piece& piece : pieces) piece.SettleIfSteady(glance.Now());
    std::vector<TableEvent> events = Report(glance, true);
    events.push_back({.what = event::FirstViewRead{}});
    for (TableEvent& event : events) event.time = keeper.Since();
    return events;
  }

  std::vector<TrackedEvent> Publish(std::vector<TableEvent> events) {
    std::vector<TrackedEvent> tracked;
    for (TableEvent& event : events) event.time = std::max(event.time, complete_until);
    std::ranges::stable_sort(events, {}, &TableEvent::time);
    tracked.reserve(events.size());
    for (TableEvent& event : events) tracked.push_back({std::move(event), *last});

    Seconds earliest = last->Time() - kLongestBackdating;
    if (!has_first_view && keeper.IsTrusted()) earliest = std::min(earliest, keeper.Since());
    for (const Piece& piece : pieces) {
      earliest = std::min(
          {earliest, piece.ArrivedAt().value_or(earliest), piece.LiftedAt().value_or(earliest)});
    }
    complete_until = std::max(complete_until, earliest);
    return tracked;
  }

  const TableModel model;
  const MarkerReader reader;
  const std::vector<PieceKind> kinds;
  std::vector<Piece> pieces;
  const std::vector<PieceGroup> groups;
  Notices notices;
  CameraKeeper keeper;
  Searcher searcher;
  std::optional<Scene> scene;
  std::optional<Frame> last;
  bool has_first_view = false;
  Seconds complete_until;
};

Tracker::Tracker(const TableModel& model, const std::optional<calibration::Lens>& lens,
                 const BelievedTable& believed)
    : workings_(std::make_unique<Workings>(model, lens, believed)) {}
Tracker::Tracker(Tracker&&) noexcept = default;
Tracker& Tracker::operator=(Tracker&&) noexcept = default;
Tracker::~Tracker() = default;

std::vector<TrackedEvent> Tracker::Feed(const Frame& frame) { return workings_->Feed(frame); }
std::vector<TrackedEvent> Tracker::Flush() { return workings_->Flush(); }
Seconds Tracker::CompleteUntil() const { return workings_->complete_until; }
bool Tracker::IsIdle() const { return workings_->IsIdle(); }

bool Tracker::SeesChange(const Frame& frame) const {
  return !workings_->scene || workings_->scene->WouldSeeChange(frame);
}

std::shared_ptr<const calibration::Camera> Tracker::PresentCamera() const {
  return workings_->keeper.Shared();
}
Seconds Tracker::CameraSince() const { return workings_->keeper.Since(); }
const std::string& Tracker::WhyNoCamera() const { return workings_->keeper.Trouble(); }

Presence Tracker::PresenceOf(BaseRef base) const {
  const Piece* found = nullptr;
  for (const Piece& piece : workings_->pieces) {
    const std::optional<BaseRef>& ref = piece.Kind().ref;
    if (ref && ref->unit == base.unit && (!found || *ref == base)) found = &piece;
  }
  return found ? found->Whereabouts() : Presence::kOffTable;
}

Presence Tracker::PresenceOf(MarkerId token) const {
  for (const Piece& piece : workings_->pieces) {
    if (piece.Kind().base.markers.front().id == token) return piece.Whereabouts();
  }
  return Presence::kOffTable;
}

std::vector<std::string> Tracker::TakeWarnings() { return workings_->notices.Take(); }

}  // namespace umpire::vision
