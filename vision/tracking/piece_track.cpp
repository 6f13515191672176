#include "vision/tracking/piece_track.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace umpire::vision {
namespace {

constexpr Seconds kPursueFor{0.45};
constexpr Seconds kArrivalUnreadFor{0.7};  // Noise spoils a few readings in a row.
constexpr Seconds kHandUnseenFor{0.1};     // Between the frames that are looked at.
constexpr Millimetres kSlightShift{8};
constexpr Seconds kSureIsBare{1};
constexpr Seconds kHandLingers{1};  // Over the place of what it has lifted.
// Glare or a shadow may keep a place from being seen bare for this long after the lift.
constexpr Seconds kLongestUnseenLift{15};
constexpr Seconds kLateReading{4};
constexpr Millimetres kGuessReach{60};

bool IsWithin(const PoseEstimate& seen, Pose pose, Millimetres least, Degrees least_turn) {
  return Distance(seen.pose.at, pose.at) <= std::max(least, 1.6 * seen.own_plus_minus) &&
         Abs(TurnBetween(seen.pose.facing, pose.facing)) <=
             std::max(least_turn, 5 * seen.seen.facing_sigma);
}

bool IsOffItsLevel(const Sighting& seen) { return Abs(seen.lift) > 3 * seen.lift_sigma; }

// Moves `mean` towards `pose` by a share of the way.
Pose Blend(Pose mean, Pose pose, double share) {
  return {mean.at + (pose.at - mean.at) * share,
          Bearing(mean.facing + TurnBetween(mean.facing, pose.facing) * share)};
}

}  // namespace

void PieceTrack::Assume(const Place& place) { rest_ = Rest{.place = place, .slack = 1_mm}; }

void PieceTrack::Guess(const Place& place, std::optional<event::Unreadable> worth_asking) {
  assert(absence_);
  rest_ = Rest{.place = place, .is_guess = true};
  arrival_.reset();
  absence_ = Absence{.since = absence_->lifted_at.value_or(absence_->since),
                     .sight_since = now_,
                     .hand_free_since = now_,
                     .unreadable = worth_asking,
                     .was_handled = true,
                     .is_observed = false};
  seen_ = {};
}

void PieceTrack::OnResurvey(Millimetres slack) {
  path_ = {};
  if (rest_) rest_->slack = std::max(slack, rest_->slack.value_or(0_mm));
}

Expectation PieceTrack::Expected() const {
  Expectation expected{.seems_gone = SeemsTakenOff()};
  if (rest_) expected.rest = rest_->place;
  if (arrival_) expected.arrival = {arrival_->place.pose, arrival_->place.seen.height};
  // A piece that a hand is on is followed from the frame in which it is lost.
  const Seconds last_read = arrival_ ? arrival_->read_at : (absence_ ? absence_->since : now_);
  expected.is_moving = rest_ && !path_.HasFlown() && now_ <= last_read + kPursueFor &&
                       (arrival_ || seen_.hand_at_rest);
  return expected;
}

bool PieceTrack::IsAtRest(const PoseEstimate& seen) const {
  if (!rest_ || rest_->is_guess) return false;
  Millimetres least = options_->least_shift;
  // Which way a token lies means nothing.
  Degrees least_turn = spec_->ref ? options_->least_turn : 180_deg;
  // On a hill that the game file lacks, every reading errs alike by the height, which is so no
  // cover for a move. But a square fits a tilted marker less steadily.
  if (const auto& usual = rest_->reading;
      usual && IsOffItsLevel(usual->seen) && IsOffItsLevel(seen.seen)) {
    PoseEstimate level = seen;
    level.own_plus_minus = 2 * std::max(seen.level_plus_minus, usual->level_plus_minus);
    return IsWithin(level, rest_->place.pose, 2 * least + rest_->slack.value_or(0_mm),
                    2 * least_turn);
  }
  if (rest_->reading) {
    // A much sharper reading corrects one that was made in the air.
    const Millimetres bound = std::min(rest_->reading->own_plus_minus, 4 * seen.own_plus_minus);
    least = std::max(least, 1.6 * bound);
    least_turn = std::max(least_turn, 5 * rest_->reading->seen.facing_sigma);
  }
  return IsWithin(seen, rest_->place.pose, least + rest_->slack.value_or(0_mm), least_turn);
}

void PieceTrack::BeginAbsence() {
  if (!rest_ || absence_) return;
  absence_ = Absence{.since = now_, .sight_since = now_, .hand_free_since = now_};
}

void PieceTrack::TakeReading(const MarkerReading& reading) {
  const PoseEstimate& seen = reading.place;
  if (IsAtRest(seen)) {
    if (rest_->slack) rest_ = Rest{{seen.pose, seen.seen.height}, seen};
    if (!spec_->ref) rest_->place.pose.facing = seen.pose.facing;
    arrival_.reset();
    absence_.reset();
    path_ = {};
    return;
  }
  BeginAbsence();
  path_.Add(seen);
  if (arrival_ && Distance(arrival_->place.pose.at, seen.pose.at) > kSlightShift)
    last_seen_travelling_ = arrival_->read_at;
  const Degrees most_turn = spec_->ref ? options_->most_tremor_turn : 5_deg;
  // The wide bound of a piece that is too high is no doubt about whether it trembles.
  const bool trembles_aloft =
      arrival_ && SeemsLifted(seen.seen) &&
      Distance(seen.pose.at, arrival_->first.at) > options_->most_tremor_aloft;
  if (!arrival_ || trembles_aloft ||
      !IsWithin(seen, arrival_->first, options_->most_tremor, most_turn)) {
    arrival_ =
        Arrival{.place = seen, .first = seen.pose, .since = reading.still_since, .found_at = now_};
  }
  // Readings are averaged from when the hand left. Their errors are much alike, so the bound stays.
  Arrival& arrival = *arrival_;
  arrival.readings = arrival.free_since ? arrival.readings + 1 : 1;
  arrival.lifted_readings =
      (arrival.free_since ? arrival.lifted_readings : 0) + SeemsLifted(seen.seen);
  const Pose mean = Blend(arrival.place.pose, seen.pose, 1.0 / std::min(arrival.readings, 6));
  arrival.place = seen;
  arrival.place.pose = mean;
  arrival.touched_at = reading.touched_at;
  arrival.there_since = reading.there_since;
  arrival.read_at = now_;
  arrival.in_view = true;
}

void PieceTrack::Update(Seconds now, const PieceObservation& seen) {
  now_ = now;
  const PlaceAppearance before = std::exchange(seen_, seen).rest;
  if (arrival_) arrival_->in_view = false;
  if (seen.marker) {
    TakeReading(*seen.marker);
  } else {
    BeginAbsence();
  }
  if (absence_) JudgeAbsence(before);
  if (arrival_) JudgeArrival();
}

// The arrival is a slight shift that no hand has made.
bool PieceTrack::MayBeOnlyBlur() const {
  return arrival_ && rest_ && !absence_->was_handled &&
         Distance(rest_->place.pose.at, arrival_->place.pose.at) < kSlightShift;
}

Seconds PieceTrack::SteadinessNeeded() const {
  if (arrival_->SeemsAloft()) return options_->steady_despite_height;
  if (seen_.hand_near_arrival) return options_->steady_near_a_hand;
  return MayBeOnlyBlur() ? options_->steady_without_a_hand : options_->steady_for;
}

void PieceTrack::JudgeArrival() {
  Arrival& arrival = *arrival_;
  if (seen_.hand_at_arrival) {
    arrival.free_since.reset();
  } else if (!arrival.free_since) {
    // One that was found only once its place was still has been seen to be free for some time.
    const bool is_found_late = arrival.found_at == now_ && !arrival.SeemsAloft();
    const Seconds hand_left = arrival.touched_at.value_or(arrival.since) + kHandUnseenFor;
    arrival.free_since = is_found_late ? std::min(std::max(hand_left, arrival.since), now_) : now_;
  }
  const Seconds free_for = now_ - arrival.free_since.value_or(now_);
  if (!arrival.in_view) {
    // It may lie under a hand, and is looked for there until the hand has gone.
    if (std::min(free_for, now_ - arrival.read_at) >= kArrivalUnreadFor) arrival_.reset();
    return;
  }
  const Seconds steady = now_ - arrival.since;
  const bool is_free = arrival.readings > 1 && free_for >= options_->free_of_hands_for;
  if (arrival.SeemsAloft()) {
    // While the arm that took it is over the table, its fingers may only have gone unseen.
    const Seconds needed = seen_.is_carried ? options_->steady_despite_hands : SteadinessNeeded();
    arrival.settled = is_free && std::min(steady, free_for) >= needed;
  } else if ((is_free && steady >= SteadinessNeeded()) ||
             steady >= (spec_->ref ? options_->steady_despite_hands
                                   : options_->token_steady_despite_hands)) {
    arrival.settled = true;
  }
}

void PieceTrack::JudgeAbsence(PlaceAppearance before) {
  Absence& absence = *absence_;
  absence.is_observed = true;
  if (seen_.rest != before) absence.sight_since = now_;
  if (seen_.hand_at_rest) absence.hand_free_since = now_;
  if (seen_.hand_at_rest || seen_.rest_touched_at) absence.was_handled = true;
  if (seen_.rest == PlaceAppearance::kBare) {
    if (!absence.bare_since) {
      absence.bare_since = now_;
      const Seconds hand_left = seen_.rest_touched_at.value_or(absence.since);
      absence.lifted_at = std::max(absence.since, hand_left - kHandLingers);
    }
    absence.last_bare_at = now_;
  } else if (absence.bare_since && !seen_.hand_at_rest) {
    // It was put back, or the place only seemed bare for a moment.
    const bool was_sure = *absence.last_bare_at >= *absence.bare_since + kSureIsBare;
    if (seen_.rest == PlaceAppearance::kUnreadable || !was_sure)
      absence.bare_since = absence.lifted_at = {};
  }

  if (absence.unreadable || absence.bare_since || arrival_) return;
  const Seconds untouched = now_ - absence.hand_free_since;
  if (seen_.rest == PlaceAppearance::kReplaced && absence.was_handled &&
      std::min(untouched, now_ - absence.sight_since) >= options_->ask_if_toppled_after) {
    absence.unreadable = event::Unreadable::kToppled;
  } else if (untouched >= options_->ask_if_hidden_after) {
    absence.unreadable = event::Unreadable::kLongHidden;
  }
}

void PieceTrack::SettleUnlessTravelling() {
  if (!arrival_ || path_.Extent() > kSlightShift) return;
  const bool may_be_held = arrival_->SeemsAloft() && !arrival_->free_since;
  if (!may_be_held) arrival_->settled = true;
}

Presence PieceTrack::Whereabouts() const {
  if (HasArrived() || MayBeOnlyBlur()) return Presence::kInView;
  if (IsArriving()) return Presence::kInHand;
  if (!rest_) return arrival_ ? Presence::kInHand : Presence::kOffTable;
  if (!absence_) return rest_->reading ? Presence::kInView : Presence::kCovered;
  return absence_->bare_since || arrival_ ? Presence::kInHand : Presence::kCovered;
}

std::optional<Pose> PieceTrack::RestPose() const {
  return rest_ ? std::optional(rest_->place.pose) : std::nullopt;
}

std::optional<PoseEstimate> PieceTrack::SettledPlace() const {
  if (!HasArrived()) return rest_ && !absence_ ? rest_->reading : std::nullopt;
  PoseEstimate place = arrival_->place;
  // It stands on something that the game file lacks, and so seems further out than it is.
  if (ArrivedAloft()) place.plus_minus += 0.7 * Abs(place.seen.lift);
  return place;
}

std::optional<PoseEstimate> PieceTrack::UnreadablePlace() const {
  return absence_ && !arrival_ && seen_.rest == PlaceAppearance::kUnreadable ? rest_->reading
                                                                             : std::nullopt;
}

std::optional<std::vector<TablePoint>> PieceTrack::Via() const {
  if (!HasArrived() || !rest_ || rest_->is_guess) return std::nullopt;
  return path_.Via(rest_->place.pose.at, arrival_->place.pose.at);
}

// The last time that it is known to have been somewhere other than at its arrival.
std::optional<Seconds> PieceTrack::ElsewhereUntil() const {
  return std::max(absence_ ? absence_->since : taken_off_at_, last_seen_travelling_);
}

std::optional<Seconds> PieceTrack::ThereSince() const {
  assert(arrival_);
  if (rest_ && rest_->is_guess &&
      Distance(rest_->place.pose.at, arrival_->place.pose.at) < kGuessReach) {
    return absence_->since;
  }
  const std::optional<Seconds> left_at = ElsewhereUntil();
  if (!arrival_->there_since || !left_at) return arrival_->there_since;
  const Seconds since = std::max(*arrival_->there_since, *left_at);
  return arrival_->since > since + kLateReading ? std::optional(since) : std::nullopt;
}

void PieceTrack::CommitArrival() {
  assert(HasArrived());
  const PoseEstimate place = arrival_->place;
  rest_ = Rest{{place.pose, place.seen.height}, place};
  arrival_.reset();
  absence_.reset();
  taken_off_at_.reset();
  path_ = {};
}

bool PieceTrack::IsUnaccountedFor() const {
  return absence_ && !arrival_ && !rest_->is_guess && !seen_.hand_at_rest && !seen_.is_carried &&
         (seen_.rest == PlaceAppearance::kBare || seen_.rest == PlaceAppearance::kReplaced);
}

bool PieceTrack::HasLongBeenBare() const {
  if (!absence_ || !absence_->bare_since || (arrival_ && arrival_->in_view)) return false;
  const Seconds gone = now_ - *absence_->bare_since;
  if (seen_.rest == PlaceAppearance::kBare) return gone >= options_->bare_for;
  return gone >= options_->bare_then_covered_for && !seen_.hand_at_rest;
}

bool PieceTrack::SeemsTakenOff() const {
  if (!HasLongBeenBare()) return false;
  return !(seen_.is_carried || arrival_) || now_ >= *absence_->bare_since + options_->longest_carry;
}

void PieceTrack::CommitDeparture() {
  taken_off_at_ = LiftedAt();
  rest_.reset();
  arrival_.reset();
  absence_.reset();
  path_ = {};
}

std::optional<event::Unreadable> PieceTrack::Unreadable() const {
  return absence_ ? absence_->unreadable : std::nullopt;
}

Seconds PieceTrack::UnreadableFor() const {
  const bool is_unreadable = absence_ && !arrival_ && seen_.rest == PlaceAppearance::kUnreadable;
  return is_unreadable ? now_ - absence_->sight_since : 0_s;
}

std::optional<Seconds> PieceTrack::ArrivedAt() const {
  if (!arrival_) return std::nullopt;
  // Glare may keep it from being read until well after the hand that brought it has gone.
  const std::optional<Seconds>& hand_left = arrival_->touched_at;
  return hand_left && hand_left >= ElsewhereUntil() ? std::min(*hand_left, arrival_->since)
                                                    : arrival_->since;
}

std::optional<Seconds> PieceTrack::LiftedAt() const {
  return absence_ ? absence_->lifted_at : std::nullopt;
}

std::optional<Seconds> PieceTrack::PendingSince() const {
  std::optional<Seconds> since = LiftedAt();
  const std::optional<Seconds>& touched = seen_.rest_touched_at;
  if (!since && absence_ && touched && seen_.rest != PlaceAppearance::kUnreadable &&
      now_ < *touched + kLongestUnseenLift) {
    since = *touched - kHandLingers;
  }
  if (!since && absence_ && rest_->is_guess && now_ < absence_->since + kLongestUnseenLift)
    since = absence_->since;
  if (arrival_ && (arrival_->settled || now_ < arrival_->read_at + kLongestUnseenLift))
    since = std::min(since.value_or(*ArrivedAt()), *ArrivedAt());
  return since;
}

bool PieceTrack::NeedsFastSampling() const {
  return NeedsFrames() || (seen_.hand_at_rest && (!absence_ || now_ < absence_->since + 1_s));
}

bool PieceTrack::NeedsFrames() const {
  if (SeemsTakenOff() || IsGuessUnchecked()) return true;
  // One that is still not settled after this long is waiting on a hand, or on the clock.
  return arrival_ && !arrival_->settled && now_ < arrival_->since + 3_s;
}

}  // namespace umpire::vision
