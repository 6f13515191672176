// A piece's readings: where it is seen, and whether that is anywhere new.
#include "vision/tracking/piece_track.h"

#include <algorithm>

namespace umpire::vision {
namespace {

constexpr Millimetres kLeastShift{0.7};
constexpr Millimetres kLeastTremble{0.4};
constexpr Seconds kRereadEvery{10};
constexpr Seconds kPursueFor{0.45};
constexpr Millimetres kPursuitReach{90};

bool IsWithin(const Located& seen, Pose pose, Millimetres least, Degrees least_turn) {
  return Distance(seen.pose.at, pose.at) <= std::max(least, 1.6 * seen.own_plus_minus) &&
         Abs(TurnBetween(seen.pose.facing, pose.facing)) <=
             std::max(least_turn, 5 * seen.seen.facing_sigma);
}

// Moves `mean` towards `pose` by a share of the way.
Pose Blend(Pose mean, Pose pose, double share) {
  return {mean.at + (pose.at - mean.at) * share,
          Bearing(mean.facing + TurnBetween(mean.facing, pose.facing) * share)};
}

}  // namespace

void PieceTrack::Assume(const TableModel& model, Pose pose) {
  CommitDeparture();
  rest_ = Rest{.pose = pose,
               .height = GroundHeight(model.terrain, pose.at) + kind_->base.height,
               .slack = 1_mm};
}

void PieceTrack::Assume(const FrameContext& context, Pose pose) {
  Assume(context.model, pose);
  rest_->slack = 0_mm;
  rest_->appearance.emplace(context, *RestFootprint(context.fitted.camera));
  BeginAbsence(context);
  absence_->looks = PlaceLooks::kAsBefore;
  is_guessed_ = true;
}

void PieceTrack::OnCameraRefit(Millimetres slack, const BackgroundModel& scene) {
  path_ = {};
  if (absence_) absence_->table = scene.Background();
  if (!rest_) return;
  rest_->slack = std::max(slack, rest_->slack.value_or(0_mm));
  rest_->read_at = Seconds{-1e9};
}

std::optional<Located> PieceTrack::Locate(const FrameContext& context,
                                          std::span<const Sighting> sightings) const {
  if (kind_->ref) return LocateBase(kind_->base, context.fitted, sightings);
  const MarkerId own = kind_->base.markers.front().id;
  if (std::ranges::count(sightings, own, &Sighting::marker) != 1) return std::nullopt;
  return LocateMarker(context.fitted, *std::ranges::find(sightings, own, &Sighting::marker));
}

std::optional<Located> PieceTrack::ReadAt(const FrameContext& context, Pose pose,
                                          Millimetres height) const {
  std::vector<Sighting> sightings;
  for (const BaseMarker& marker : kind_->base.markers) {
    const Sighting expected{
        .marker = marker.id, .pose = {ToTable(pose, marker.at), pose.facing}, .height = height};
    if (const auto seen = context.reader.Reread(context.frame.Grey(), context.fitted, expected)) {
      sightings.push_back(*seen);
    }
  }
  return Locate(context, sightings);
}

bool PieceTrack::IsAtRest(const Located& seen) const {
  if (!rest_ || is_guessed_) return false;
  Millimetres least = kLeastShift + rest_->slack.value_or(0_mm);
  Degrees least_turn = kind_->ref ? 1.5_deg : 180_deg;  // Which way a token lies means nothing.
  if (rest_->reading) {
    least = std::max(least, 1.6 * rest_->reading->own_plus_minus);
    least_turn = std::max(least_turn, 5 * rest_->reading->seen.facing_sigma);
  }
  return IsWithin(seen, rest_->pose, least, least_turn);
}

void PieceTrack::Take(const FrameContext& context, const Located& seen, Seconds still_since) {
  const Seconds now = context.Now();
  if (IsAtRest(seen)) {
    if (rest_->slack)
      *rest_ = {seen.pose, seen.seen.height, seen, {}, std::move(rest_->appearance)};
    if (!kind_->ref) rest_->pose.facing = seen.pose.facing;
    rest_->read_at = now;
    arrival_.reset();
    absence_.reset();
    path_ = {};
    return;
  }
  BeginAbsence(context);
  path_.Add(seen);
  if (!arrival_ || !IsWithin(seen, arrival_->first, kLeastTremble, 1_deg)) {
    arrival_ = Arrival{.place = seen, .first = seen.pose, .since = still_since, .read_at = now};
    return;
  }
  // Readings are averaged from when the hand left. Their errors are much alike, so the bound stays.
  arrival_->readings = arrival_->free_since ? arrival_->readings + 1 : 1;
  const Pose mean = Blend(arrival_->place.pose, seen.pose, 1.0 / std::min(arrival_->readings, 4));
  arrival_->place = seen;
  arrival_->place.pose = mean;
  arrival_->read_at = now;
  arrival_->in_view = true;
}

void PieceTrack::BeginAbsence(const FrameContext& context) {
  if (!rest_ || absence_) return;
  absence_ = Absence{.since = context.Now(), .table = context.scene.Background()};
}

void PieceTrack::Read(const FrameContext& context) {
  const Seconds now = context.Now();
  if (arrival_) {
    arrival_->in_view = false;
    if (const auto seen = ReadAt(context, arrival_->place.pose, arrival_->place.seen.height)) {
      return Take(context, *seen, now);
    }
  }
  if (!rest_) return;
  // What a video's coding smears when something moves takes a moment to clear.
  const Seconds stirred =
      context.scene.MovedAt(RestFootprint(context.fitted.camera)->Cells(context.Grid()));
  const Seconds needs_rereading_until = stirred + (absence_ ? 1.5_s : 0_s);
  if (rest_->read_at >= needs_rereading_until && now < rest_->read_at + kRereadEvery) return;
  rest_->read_at = now;
  if (const auto seen = ReadAt(context, rest_->pose, rest_->height))
    return Take(context, *seen, now);
  BeginAbsence(context);
}

void PieceTrack::Offer(const FrameContext& context, std::span<const Sighting> sightings) {
  // While it can be read where it is believed to be, another like it is a spare or a misreading.
  if (arrival_ ? arrival_->in_view : rest_ && !absence_) return;
  const std::optional<Located> seen = Locate(context, sightings);
  if (!seen) return;
  const Footprint there(*kind_, seen->pose, seen->seen.height, context.fitted.camera);
  const Seconds still_since = context.scene.MovedAt(there.Cells(context.Grid()));
  Take(context, *seen, std::clamp(still_since, context.Now() - 1_s, context.Now()));
}

std::optional<cv::Rect> PieceTrack::Pursuit(const FrameContext& context) const {
  if (!absence_ || path_.HasFlown() || (arrival_ && arrival_->in_view)) return std::nullopt;
  if (context.Now() > (arrival_ ? arrival_->read_at : absence_->since) + kPursueFor)
    return std::nullopt;
  const Footprint last =
      arrival_ ? ArrivalFootprint(context.fitted.camera) : *RestFootprint(context.fitted.camera);
  return context.Grid().CellsAround(last.Centre(), kPursuitReach);
}

std::optional<Footprint> PieceTrack::RestFootprint(const calibration::Camera& camera) const {
  if (!rest_) return std::nullopt;
  return Footprint(*kind_, rest_->pose, rest_->height, camera);
}

Footprint PieceTrack::ArrivalFootprint(const calibration::Camera& camera) const {
  return {*kind_, arrival_->place.pose, arrival_->place.seen.height, camera};
}

void PieceTrack::AddClaims(const calibration::Camera& camera,
                           std::vector<PieceRegion>& claims) const {
  if (rest_) claims.push_back({*RestFootprint(camera), !absence_});
  if (arrival_ && arrival_->in_view)
    claims.push_back({ArrivalFootprint(camera), arrival_->settled});
}

std::optional<Pose> PieceTrack::RestPose() const {
  return rest_ ? std::optional(rest_->pose) : std::nullopt;
}

std::optional<Located> PieceTrack::Place() const {
  if (!HasArrived()) return rest_ && !absence_ ? rest_->reading : std::nullopt;
  Located place = arrival_->place;
  // It stands on something that the game file does not know of, and so seems further out than it
  // is.
  if (ArrivedAloft()) place.plus_minus += 0.7 * place.seen.lift;
  return place;
}

std::optional<std::vector<TablePoint>> PieceTrack::Via() const {
  if (!HasArrived() || !rest_ || is_guessed_) return std::nullopt;
  return path_.Via(rest_->pose.at, arrival_->place.pose.at);
}

void PieceTrack::CommitArrival(const FrameContext& context) {
  const calibration::Camera& camera = context.fitted.camera;
  const auto accept = [&](const Footprint& footprint) {
    const cv::Rect cells = footprint.Cells(context.Grid(), context.Grid().CellSpan());
    context.scene.Accept(cells, footprint.Mask(context.Grid(), cells, context.Grid().CellSpan()));
  };
  if (rest_ && absence_->looks == PlaceLooks::kBare) accept(*RestFootprint(camera));
  const Footprint footprint = ArrivalFootprint(camera);
  accept(footprint);
  const Located place = arrival_->place;
  CommitDeparture();
  rest_ = Rest{place.pose,    place.seen.height, place, {}, AppearanceModel(context, footprint),
               context.Now(), context.Now()};
}

void PieceTrack::CommitDeparture() { *this = PieceTrack(*kind_); }

}  // namespace umpire::vision
