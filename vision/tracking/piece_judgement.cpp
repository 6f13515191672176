// What a piece's readings add up to over time: come to rest, covered, in the hand, or gone.
#include <algorithm>

#include "vision/tracking/piece_track.h"

namespace umpire::vision {
namespace {

constexpr Seconds kSteadyFor{0.4};
constexpr Seconds kFreeFor{0.25};
// Nobody holds a piece to within half a millimetre for this long.
constexpr Seconds kSteadyDespiteHands{20};
constexpr Seconds kSteadyDespiteHeight{8};

constexpr Seconds kSureIsBare{0.15};
constexpr Seconds kBareFor{5};
constexpr Seconds kGoneDespiteCover{12};
constexpr Seconds kLongestCarry{30};
constexpr Seconds kHandLingers{1};  // Over the place of what it has lifted.
constexpr Millimetres kHandStride{160};

}  // namespace

void PieceTrack::Judge(const FrameContext& context) {
  if (arrival_) JudgeArrival(context);
  if (absence_) {
    JudgeAbsence(context);
  } else if (rest_) {
    RenewAppearance(context);
  }
}

void PieceTrack::JudgeArrival(const FrameContext& context) {
  const Seconds now = context.Now();
  Arrival& arrival = *arrival_;
  const Footprint footprint = ArrivalFootprint(context.fitted.camera);
  if (IsHandNear(context, footprint)) {
    arrival.free_since.reset();
  } else if (!arrival.free_since) {
    arrival.free_since = now;
  }
  const bool is_free = arrival.free_since && now >= *arrival.free_since + kFreeFor;
  if (!arrival.in_view) {
    // It may lie under a hand, and is looked for there until the hand has gone.
    if (is_free) arrival_.reset();
    return;
  }
  const Seconds steady = now - arrival.since;
  if (SeemsLifted(arrival.place.seen)) {
    arrival.settled = is_free && now >= *arrival.free_since + kSteadyDespiteHeight &&
                      steady >= kSteadyDespiteHeight;
  } else {
    arrival.settled = arrival.settled ||
                      (is_free && arrival.readings > 1 && steady >= kSteadyFor) ||
                      steady >= kSteadyDespiteHands;
  }
}

void PieceTrack::SettleIfSteady(Seconds now) {
  if (IsArriving() && arrival_->free_since && now >= arrival_->since + 3 * kSteadyFor)
    arrival_->settled = true;
}

void PieceTrack::JudgeAbsence(const FrameContext& context) {
  const Seconds now = context.Now();
  Absence& absence = *absence_;
  const Footprint footprint = *RestFootprint(context.fitted.camera);
  if (!absence.bare_since) {
    absence.carrier = NearestHand(context, footprint.Centre(), kHandStride);
  } else if (absence.carrier) {
    absence.carrier = NearestHand(context, *absence.carrier, kHandStride);
  }
  const Seconds stirred = context.scene.MovedAt(footprint.Cells(context.Grid(), 40_mm));
  if (!absence.judged_at || *absence.judged_at < stirred + 1.5_s ||
      now > *absence.judged_at + 5_s) {
    absence.judged_at = now;
    absence.hand_is_near = IsHandNear(context, footprint);
    if (rest_->appearance) {
      absence.looks = rest_->appearance->Compare(context, footprint);
    } else {
      absence.looks = AppearanceModel::IsPlainGround(context, footprint) ? PlaceLooks::kBare
                                                                         : PlaceLooks::kHidden;
    }
  }
  if (absence.looks == PlaceLooks::kBare) {
    if (!absence.bare_since) absence.bare_since = now;
    absence.bare_is_sure = now >= *absence.bare_since + kSureIsBare;
  } else if (!absence.bare_is_sure ||
             (absence.looks == PlaceLooks::kAsBefore && !absence.hand_is_near)) {
    absence.bare_since.reset();
    absence.bare_is_sure = false;
  }
}

// Neighbours come and go, so the appearance is taken again whenever they have.
void PieceTrack::RenewAppearance(const FrameContext& context) {
  const Footprint footprint = *RestFootprint(context.fitted.camera);
  const Seconds stirred = context.scene.MovedAt(footprint.Cells(context.Grid(), 40_mm));
  const bool is_stale = !rest_->appearance || rest_->modelled_at < stirred;
  if (!is_stale || context.Now() < stirred + kSteadyFor || IsHandNear(context, footprint)) return;
  rest_->appearance.emplace(context, footprint);
  rest_->modelled_at = context.Now();
}

Presence PieceTrack::Whereabouts() const {
  if (HasArrived()) return Presence::kInView;
  if (IsArriving()) return Presence::kInHand;
  if (!rest_) return arrival_ ? Presence::kInHand : Presence::kOffTable;
  if (!absence_) return rest_->reading ? Presence::kInView : Presence::kCovered;
  return absence_->bare_since || arrival_ ? Presence::kInHand : Presence::kCovered;
}

bool PieceTrack::IsUnaccountedFor() const {
  return absence_ && !arrival_ && absence_->looks != PlaceLooks::kAsBefore &&
         !absence_->hand_is_near;
}

bool PieceTrack::IsOverdue(Seconds now) const {
  if (!absence_ || !absence_->bare_is_sure || (arrival_ && arrival_->in_view)) return false;
  const Seconds gone = now - *absence_->bare_since;
  if ((absence_->carrier || arrival_) && gone < kLongestCarry) return false;
  if (absence_->looks == PlaceLooks::kBare) return gone >= kBareFor;
  return gone >= kGoneDespiteCover && !absence_->hand_is_near;
}

std::optional<TablePoint> PieceTrack::FindLikeness(const FrameContext& context) const {
  if (!absence_ || !rest_->appearance) return std::nullopt;
  return FindUnreadArrival(context, *kind_, rest_->appearance->OwnColours(), absence_->table);
}

std::optional<Seconds> PieceTrack::ArrivedAt() const {
  if (!arrival_ || !(arrival_->in_view || arrival_->settled)) return std::nullopt;
  return arrival_->since;
}

std::optional<Seconds> PieceTrack::LiftedAt() const {
  if (!absence_ || !absence_->bare_since) return std::nullopt;
  return std::max(absence_->since, *absence_->bare_since - kHandLingers);
}

bool PieceTrack::NeedsFrames(Seconds now) const {
  if (absence_ && absence_->bare_since && !absence_->bare_is_sure) return true;
  // One that is still not settled after this long is waiting on a hand, or on the clock.
  return arrival_ && !arrival_->settled && now < arrival_->since + 2_s;
}

}  // namespace umpire::vision
