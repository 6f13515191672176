#include "vision/tracking/table_belief.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace umpire::vision {
namespace {

constexpr Seconds kShortestFirstView{0.4};
constexpr Seconds kLongestFirstView{2};
// An arm may lie by a unit all evening, and the move of its other bases must still be told.
constexpr Seconds kLongestWaitForHands{4};

// One of the group must have arrived.
Seconds LatestArrival(std::span<const PieceTrack> group) {
  std::optional<Seconds> latest;
  for (const PieceTrack& piece : group) {
    if (piece.HasArrived()) latest = std::max(latest, piece.ArrivedAt());
  }
  assert(latest);
  return *latest;
}

// Only if every base that has arrived was read late.
std::optional<Seconds> ThereSince(std::span<const PieceTrack> group) {
  std::optional<Seconds> latest;
  for (const PieceTrack& piece : group) {
    if (!piece.HasArrived()) continue;
    const std::optional<Seconds> since = piece.ThereSince();
    if (!since) return std::nullopt;
    latest = std::max(latest, since);
  }
  return latest;
}

bool IsBeingHandled(std::span<const PieceTrack> group, Seconds now) {
  const bool waits_for_hands = now < LatestArrival(group) + kLongestWaitForHands;
  return std::ranges::any_of(group, [&](const PieceTrack& piece) {
    if (piece.HasArrived()) return false;
    return piece.Whereabouts() == Presence::kInHand || piece.IsGuessUnchecked() ||
           (waits_for_hands && piece.LastObservation().hand_at_rest);
  });
}

// Where `piece` would be, had it kept its place in the unit. Nullopt if no other base has moved.
std::optional<Pose> PoseInFormation(const PieceTrack& piece, std::span<const PieceTrack> group) {
  const auto leader = std::ranges::find_if(
      group, [](const PieceTrack& other) { return other.HasArrived() && other.RestPose(); });
  if (leader == group.end() || !piece.RestPose()) return std::nullopt;
  return MoveRigidlyWith(*piece.RestPose(), *leader->RestPose(), leader->SettledPlace()->pose);
}

// A base whose tab is hidden, often by the neighbour that was moved first, is seen to have stayed
// if going with the unit would have changed how its place looks.
std::optional<PoseEstimate> PlaceIfLeftBehind(const PieceTrack& piece,
                                              std::span<const PieceTrack> group) {
  const std::optional<PoseEstimate> place = piece.UnreadablePlace();
  const std::optional<Pose> otherwise = PoseInFormation(piece, group);
  if (!place || !otherwise) return std::nullopt;
  const Base& base = piece.Spec().base;
  const bool would_show =
      Distance(place->pose.at, otherwise->at) > std::min(base.frontage, base.depth);
  return would_show ? place : std::nullopt;
}

event::UnitRested UnitAsItStands(std::span<const PieceTrack> group) {
  event::UnitRested rested{.unit = group.front().Spec().ref->unit};
  for (const PieceTrack& piece : group) {
    std::optional<PoseEstimate> place = piece.SettledPlace();
    if (!place) place = PlaceIfLeftBehind(piece, group);
    if (!place) continue;
    if (rested.bases.empty()) rested.via = piece.Via();
    rested.bases.push_back({piece.Spec().ref->base, place->pose, place->plus_minus});
  }
  return rested;
}

}  // namespace

TableBelief::TableBelief(const TableModel& model, std::span<const PieceSpec> specs,
                         const BelievedTable& believed, const BeliefOptions& options)
    : model_(model), options_(options) {
  pieces_.reserve(specs.size());
  for (const PieceSpec& spec : specs) {
    PieceTrack& piece = pieces_.emplace_back(spec, options_);
    if (spec.ref && believed.bases.contains(*spec.ref))
      piece.Assume(PlaceAt(spec, believed.bases.at(*spec.ref)));
    if (!spec.ref && believed.tokens.contains(spec.FirstMarker()))
      piece.Assume(PlaceAt(spec, {believed.tokens.at(spec.FirstMarker())}));
  }
  for (auto first = pieces_.begin(); first != pieces_.end();) {
    const std::optional<BaseRef>& leader = first->Spec().ref;
    const auto last = std::find_if(first + 1, pieces_.end(), [&](const PieceTrack& piece) {
      return !leader || !piece.Spec().ref || piece.Spec().ref->unit != leader->unit;
    });
    groups_.emplace_back(first, last);
    first = last;
  }
}

Place TableBelief::PlaceAt(const PieceSpec& spec, Pose pose) const {
  return {pose, GroundHeight(model_.terrain, pose.at) + spec.base.height};
}

std::vector<Expectation> TableBelief::Expected() const {
  std::vector<Expectation> expected(pieces_.size());
  std::ranges::transform(pieces_, expected.begin(), &PieceTrack::Expected);
  return expected;
}

// A piece that was in view a moment ago has not moved, wherever the new lens model puts it. Any
// other is allowed only what the typical piece seems to have shifted by, so that a real move still
// shows.
void TableBelief::AllowForResurvey(const Observation& observation) {
  std::vector<Millimetres> shifts;
  for (std::size_t i = 0; i < pieces_.size(); ++i) {
    const std::optional<MarkerReading>& marker = observation.pieces[i].marker;
    const std::optional<Pose> rest = pieces_[i].RestPose();
    if (marker && rest) shifts.push_back(Distance(marker->place.pose.at, rest->at));
  }
  std::ranges::sort(shifts);
  const auto [most, follows_a_gap] = *observation.resurvey;
  const Millimetres typical =
      shifts.size() < 3 ? 1_mm : std::min(most, 2 * shifts[(shifts.size() - 1) / 2]);
  for (PieceTrack& piece : pieces_)
    piece.OnResurvey(piece.IsReadAtRest() && !follows_a_gap ? most : typical);
}

// A base whose tab is hidden at the end of a move may have gone with the rest.
void TableBelief::GuessHiddenBases(Group group) {
  for (PieceTrack& piece : group) {
    const std::optional<Pose> pose = PoseInFormation(piece, group);
    if (!pose || !piece.IsUnaccountedFor()) continue;
    // After a short move it still covers part of its old place.
    const bool is_short = Distance(pose->at, piece.RestPose()->at) < piece.Spec().base.frontage;
    if (is_short || piece.LastObservation().rest == PlaceAppearance::kBare)
      piece.Guess(PlaceAt(piece.Spec(), *pose), {});
  }
}

void TableBelief::ReportArrival(Group group, bool hurry, std::vector<TableEvent>& events) {
  if (std::ranges::none_of(group, &PieceTrack::HasArrived)) return;
  GuessHiddenBases(group);
  if (!hurry && IsBeingHandled(group, now_)) return;
  TableEvent& event = events.emplace_back(TableEvent{.time = LatestArrival(group)});
  event.there_since = ThereSince(group);
  if (const PieceTrack& first = group.front(); first.Spec().ref) {
    event.what = UnitAsItStands(group);
  } else {
    const PoseEstimate place = *first.SettledPlace();
    event.what = event::TokenRested{first.Spec().FirstMarker(), place.pose.at, place.plus_minus};
  }
  for (PieceTrack& piece : group) {
    if (piece.HasArrived()) piece.CommitArrival();
  }
}

void TableBelief::ReportDepartures(Group group, bool hurry, std::vector<TableEvent>& events) {
  std::vector<std::size_t> bases;
  Seconds first_lift = now_;
  for (PieceTrack& piece : group) {
    const PieceObservation& seen = piece.LastObservation();
    if (!(hurry ? piece.HasLongBeenBare() : piece.SeemsTakenOff() && seen.was_sought_everywhere))
      continue;
    const PieceSpec& spec = piece.Spec();
    if (const std::optional<LookAlike> like = seen.look_alike) {
      piece.Guess(
          PlaceAt(spec, {like->at, piece.RestPose()->facing}),
          like->has_its_colours ? event::Unreadable::kPutDown : event::Unreadable::kToppled);
      continue;
    }
    if (spec.ref) {
      bases.push_back(spec.ref->base);
      first_lift = std::min(first_lift, *piece.LiftedAt());
    } else {
      events.push_back({*piece.LiftedAt(), event::TokenTakenOff{spec.FirstMarker()}});
    }
    piece.CommitDeparture();
  }
  if (!bases.empty())
    events.push_back({first_lift, event::BasesTakenOff{group.front().Spec().ref->unit, bases}});
}

void TableBelief::ReportUnreadable(std::vector<TableEvent>& events) {
  // That is one fault of the camera, and not a question for each base.
  const bool are_most_unreadable = AreMostUnreadable();
  for (const PieceTrack& piece : pieces_) {
    const std::optional<BaseRef>& ref = piece.Spec().ref;
    if (!ref) continue;
    const std::optional<event::Unreadable> why = piece.Unreadable();
    if (!why) {
      if (told_unreadable_.erase(*ref) > 0) events.push_back({now_, event::BaseReadable{*ref}});
    } else if (!are_most_unreadable && told_unreadable_.insert(*ref).second) {
      events.push_back({now_, event::BaseUnreadable{*ref, *why}});
    }
  }
}

std::vector<TableEvent> TableBelief::Report(bool hurry) {
  std::vector<TableEvent> events;
  for (const Group group : groups_) {
    ReportDepartures(group, hurry, events);
    ReportArrival(group, hurry, events);
  }
  ReportUnreadable(events);
  return events;
}

std::vector<TableEvent> TableBelief::ReportFirstView() {
  has_first_view_ = true;
  for (PieceTrack& piece : pieces_) piece.SettleUnlessTravelling();
  std::vector<TableEvent> events = Report(true);
  events.push_back({.what = event::FirstViewRead{}});
  for (TableEvent& event : events) {
    event.time = *first_seen_at_;
    event.there_since.reset();
  }
  return events;
}

std::vector<TableEvent> TableBelief::Update(const Observation& observation) {
  assert(observation.pieces.size() == pieces_.size());
  now_ = observation.time;
  if (!first_seen_at_) first_seen_at_ = now_;
  if (observation.resurvey) AllowForResurvey(observation);
  for (std::size_t i = 0; i < pieces_.size(); ++i) pieces_[i].Update(now_, observation.pieces[i]);
  if (has_first_view_) return Report(false);
  const bool is_unsettled = std::ranges::any_of(pieces_, &PieceTrack::IsArriving);
  if (now_ < *first_seen_at_ + (is_unsettled ? kLongestFirstView : kShortestFirstView)) return {};
  return ReportFirstView();
}

std::vector<TableEvent> TableBelief::Finish() {
  if (!first_seen_at_) return {};
  std::vector<TableEvent> events = has_first_view_ ? Report(true) : ReportFirstView();
  for (const PieceTrack& piece : pieces_) {
    if (!piece.Spec().ref || piece.Whereabouts() != Presence::kInHand) continue;
    warnings_.push_back(
        NameOfPiece(model_, piece.Spec()) +
        (piece.ArrivedAt() ? " had not come to rest" : " had just been lifted") +
        " when the table was last seen. It is not counted as moved or as taken off.");
  }
  return events;
}

std::optional<Seconds> TableBelief::PendingSince() const {
  if (!has_first_view_) return first_seen_at_;
  std::optional<Seconds> earliest;
  for (const PieceTrack& piece : pieces_) {
    if (const auto since = piece.PendingSince())
      earliest = std::min(*since, earliest.value_or(*since));
  }
  return earliest;
}

bool TableBelief::NeedsFrames() const {
  return !has_first_view_ || std::ranges::any_of(pieces_, &PieceTrack::NeedsFrames);
}

bool TableBelief::AreMostUnreadable() const {
  int standing = 0;
  int unreadable = 0;
  for (const PieceTrack& piece : pieces_) {
    if (!piece.Spec().ref || !piece.RestPose()) continue;
    ++standing;
    unreadable += piece.UnreadableFor() >= 2_s;
  }
  return unreadable >= 3 && 2 * unreadable > standing;
}

std::vector<std::string> TableBelief::TakeWarnings() { return std::exchange(warnings_, {}); }

}  // namespace umpire::vision
