#include "vision/tracking/observer/piece_observer.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "vision/tracking/observer/look_alike.h"

namespace umpire::vision {
namespace {

constexpr Millimetres kSamePlace{4};
constexpr Millimetres kSurroundings{35};
constexpr double kSigmasInCircle = 2.45;  // That holds 95 errors in 100.
// What a video's coding smears when something moves takes a moment to clear.
constexpr Seconds kSmearClears{1.2};
constexpr Seconds kRetryEvery{1};
constexpr Seconds kHandHasJustBeen{0.7};
constexpr Seconds kCarrierUnseenFor{0.8};

BalancedGridImage ViewOf(const FrameContext& context) {
  const IlluminationField& light = context.background.Light();
  return {context.grid, light.balanced, light.texture_noise, light.clipped_at};
}

void LearnAsBackground(const FrameContext& context, const Footprint& footprint) {
  const cv::Rect cells = footprint.Cells(context.grid, context.grid.CellSpan());
  context.background.Learn(cells, footprint.Mask(context.grid, cells, context.grid.CellSpan()));
}

bool IsOnKnownHill(const FrameContext& context, const Sighting& seen) {
  constexpr Millimetres kTiltsLift{30};  // A tilt too makes a marker look larger.
  const calibration::Camera& camera = context.Camera();
  const TablePoint at =
      camera.eye + (seen.pose.at - camera.eye) * (1 - seen.lift / (camera.height - seen.height));
  if (!context.relief.IsUnevenNear(at)) return false;
  const calibration::GroundGuess ground = context.relief.At(at);
  return ground.Height() > 2 * ground.HeightSigma() && seen.lift < ground.Height() + kTiltsLift;
}

Place PlaceOf(const PoseEstimate& seen) { return {seen.pose, seen.seen.height}; }

}  // namespace

std::optional<PoseEstimate> PieceObserver::Locate(const FrameContext& context,
                                                  std::span<const Sighting> sightings) const {
  const calibration::FittedCamera& fitted = context.anchors.Fitted();
  const MarkerId own = spec_->FirstMarker();
  std::optional<PoseEstimate> place;
  if (spec_->ref) {
    place = LocateBase(spec_->base, fitted, sightings);
  } else if (std::ranges::count(sightings, own, &Sighting::marker) == 1) {
    place = LocateMarker(fitted, *std::ranges::find(sightings, own, &Sighting::marker));
  }
  if (!place) return std::nullopt;
  const Millimetres alignment = kSigmasInCircle * context.anchors.SigmaAt(place->pose.at);
  place->plus_minus = Length({place->plus_minus, alignment});
  place->own_plus_minus = Length({place->own_plus_minus, alignment});
  place->level_plus_minus = Length({place->level_plus_minus, alignment});
  place->seen.is_on_a_hill = SeemsLifted(place->seen) && IsOnKnownHill(context, place->seen);
  return place;
}

std::optional<PoseEstimate> PieceObserver::ReadAt(const FrameContext& context,
                                                  const Place& place) const {
  std::vector<Sighting> sightings;
  for (const BaseMarker& marker : spec_->base.markers) {
    const Sighting expected{.marker = marker.id,
                            .pose = {ToTable(place.pose, marker.at), place.pose.facing},
                            .height = place.height};
    if (const auto seen =
            context.reader.Reread(context.frame.Grey(), context.anchors.Fitted(), expected)) {
      sightings.push_back(*seen);
    }
  }
  return Locate(context, sightings);
}

void PieceObserver::TakeNewRest(const FrameContext& context, const std::optional<Place>& rest) {
  const std::optional<Place>& old = expected_.rest;
  read_at_.reset();
  if (old && rest && !expected_.arrival && Distance(old->pose.at, rest->pose.at) < kSamePlace)
    return;
  if (absence_ && absence_->sight == PlaceAppearance::kBare)
    LearnAsBackground(context, {*spec_, *old, context.Camera()});
  if (rest && expected_.arrival) LearnAsBackground(context, {*spec_, *rest, context.Camera()});
  appearance_.reset();
  modelled_at_.reset();
  absence_.reset();
}

bool PieceObserver::IsDueForReading(const FrameContext& context) const {
  if (!read_at_) return true;
  const Footprint footprint(*spec_, *expected_.rest, context.Camera());
  const Seconds stirred = context.background.MovedAt(footprint.Cells(context.grid));
  if (marker_) {
    return *read_at_ < stirred || context.Now() >= *read_at_ + context.options.reread_every;
  }
  const bool is_bare = absence_ && absence_->sight == PlaceAppearance::kBare;
  return *read_at_ < stirred + (is_bare ? 0_s : kSmearClears) ||
         context.Now() >= *read_at_ + kRetryEvery;
}

void PieceObserver::Read(const FrameContext& context, const Expectation& expected) {
  const Seconds now = context.Now();
  if (expected.rest != expected_.rest) TakeNewRest(context, expected.rest);
  if (expected.arrival || expected_.arrival) read_at_.reset();
  expected_ = expected;
  const auto read = [&](const Place& place) {
    marker_.reset();
    if (const auto seen = ReadAt(context, place)) marker_ = {*seen, now};
  };
  if (expected.arrival) {
    read(*expected.arrival);
    if (marker_) return;
  }
  if (!expected.rest) {
    marker_.reset();
  } else if (IsDueForReading(context)) {
    read_at_ = now;
    read(*expected.rest);
  }
}

bool PieceObserver::Offer(const FrameContext& context, std::span<const Sighting> sightings) {
  // While it can be read where it is believed to be, another like it is a spare or a misreading.
  if (marker_) return false;
  const std::optional<PoseEstimate> seen = Locate(context, sightings);
  if (!seen) return false;
  const Footprint there(*spec_, PlaceOf(*seen), context.Camera());
  const Seconds stirred = context.background.MovedAt(there.Cells(context.grid));
  marker_ = {*seen, std::max(stirred, context.Now() - 1_s)};
  read_at_.reset();
  return true;
}

bool PieceObserver::IsReadAtRest() const {
  return marker_ && expected_.rest &&
         Distance(marker_->place.pose.at, expected_.rest->pose.at) < kSamePlace &&
         (!spec_->ref ||
          Abs(TurnBetween(marker_->place.pose.facing, expected_.rest->pose.facing)) < 6_deg);
}

void PieceObserver::AddRegions(const calibration::Camera& camera,
                               std::vector<PieceRegion>& regions) const {
  if (marker_) regions.push_back({{*spec_, PlaceOf(marker_->place), camera}, true});
  if (expected_.rest && !IsReadAtRest()) regions.push_back({{*spec_, *expected_.rest, camera}});
}

// Neighbours come and go, so the appearance is learned again whenever they have.
void PieceObserver::RenewAppearance(const FrameContext& context, const Footprint& footprint) {
  if (modelled_at_) {
    const Seconds stirred =
        context.background.MovedAt(footprint.Cells(context.grid, kSurroundings));
    const Seconds settled = stirred + 2 * context.options.background.settles_after;
    if (*modelled_at_ >= settled || context.Now() < settled || context.IsHandAt(footprint)) return;
  }
  appearance_.emplace(ViewOf(context), footprint, context.NeighboursOf(footprint));
  modelled_at_ = context.Now();
}

PlaceAppearance PieceObserver::JudgeSight(const FrameContext& context, const Footprint& footprint) {
  const cv::Rect cells = footprint.Cells(context.grid);
  if (cells.empty() || 2 * cv::countNonZero(context.background.InPicture()(cells)) < cells.area())
    return PlaceAppearance::kOccluded;
  const BalancedGridImage view = ViewOf(context);
  const std::vector<Footprint> neighbours = context.NeighboursOf(footprint);
  if (!modelled_at_) {
    AppearanceModel present(view, footprint, neighbours);
    if (present.WasPlainGround(view) && !context.IsHandAt(footprint)) return PlaceAppearance::kBare;
    if (!appearance_) appearance_ = std::move(present);
  }
  return appearance_->Compare(view, neighbours, context.options.background.illumination);
}

void PieceObserver::ObserveAbsence(const FrameContext& context, const Footprint& footprint,
                                   PieceObservation& seen) {
  const Seconds now = context.Now();
  if (!absence_) {
    absence_ = Absence{.since = now, .background = context.background.Background()};
    const std::optional<Seconds> touched_at = context.TouchedAt(footprint);
    if (touched_at >= now - kHandHasJustBeen) absence_->touched_at = touched_at;
  }
  Absence& absence = *absence_;
  const Seconds stirred = context.background.MovedAt(footprint.Cells(context.grid, kSurroundings));
  if (!absence.judged_at || *absence.judged_at < stirred + kSmearClears ||
      now >= *absence.judged_at + kRetryEvery) {
    absence.judged_at = now;
    absence.sight = JudgeSight(context, footprint);
    // Under flicker the ghost of the piece would never keep still, and would pass for a hand.
    if (absence.sight == PlaceAppearance::kBare && !seen.hand_at_rest && !absence.is_learned) {
      LearnAsBackground(context, footprint);
      absence.is_learned = true;
    }
  }

  const bool takes_it_up =
      seen.hand_at_rest && (!absence.carrier || absence.sight != PlaceAppearance::kBare);
  if (seen.hand_at_rest) absence.touched_at = now;
  if (takes_it_up && now < absence.since + context.options.background.becomes_scenery_after)
    absence.carrier = footprint.Centre();
  if (absence.carrier) {
    if (const auto hand = context.NearestHand(*absence.carrier)) {
      absence.carrier = hand;
      absence.carrier_seen_at = now;
    } else if (now > absence.carrier_seen_at + kCarrierUnseenFor) {
      absence.carrier.reset();
    }
  }
  seen.rest = absence.sight;
  seen.is_carried = absence.carrier.has_value();
  seen.rest_touched_at = absence.touched_at;
  seen.was_sought_everywhere = expected_.seems_gone;
  if (expected_.seems_gone && !marker_ && spec_->ref)
    seen.look_alike = FindLookAlike(context, footprint, absence.background, absence.since);
}

PieceObservation PieceObserver::Observe(const FrameContext& context, const PastViews& past) {
  PieceObservation seen{.marker = marker_};
  const bool is_at_rest = IsReadAtRest();
  if (expected_.rest) {
    const Footprint footprint(*spec_, *expected_.rest, context.Camera());
    seen.hand_at_rest = context.IsHandAt(footprint);
    if (is_at_rest) {
      seen.rest = PlaceAppearance::kMarker;
      absence_.reset();
      if (!expected_.arrival) RenewAppearance(context, footprint);
    } else {
      ObserveAbsence(context, footprint, seen);
    }
  }
  if (is_at_rest) {
    seen.hand_at_arrival = seen.hand_at_rest;
  } else if (marker_) {
    const Footprint footprint(*spec_, PlaceOf(marker_->place), context.Camera());
    seen.hand_at_arrival = context.MayBeHeld(footprint);
    if (!seen.hand_at_arrival) {
      seen.hand_near_arrival = context.IsHandWithin(footprint, context.options.hand_near);
      const ArrivalTimes times = past.DateArrival(context, footprint);
      seen.marker->touched_at = times.touched_at;
      seen.marker->there_since = times.there_since;
    }
  } else if (expected_.arrival) {
    seen.hand_at_arrival = context.IsHandAt({*spec_, *expected_.arrival, context.Camera()});
  }
  return seen;
}

}  // namespace umpire::vision
