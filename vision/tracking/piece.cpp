// A piece's readings: where it is seen, and whether that is anywhere new.
#include "vision/tracking/piece.h"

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

void Piece::Assume(const TableModel& model, Pose pose) {
  CommitDeparture();
  rest_ = Rest{.pose = pose,
               .height = GroundHeight(model.terrain, pose.at) + kind_->base.height,
               .slack = 1_mm};
}

void Piece::Assume(const Glance& glance, Pose pose) {
  Assume(glance.model, pose);
  rest_->slack = 0_mm;
  rest_->portrait.emplace(glance, *RestFootprint(glance.fitted.camera));
  BeginAbsence(glance);
  absence_->looks = PlaceLooks::kAsBefore;
  is_guessed_ = true;
}

void Piece::Excuse(Millimetres slack, const Scene& scene) {
  trail_ = {};
  if (absence_) absence_->table = scene.Background();
  if (!rest_) return;
  rest_->slack = std::max(slack, rest_->slack.value_or(0_mm));
  rest_->read_at = Seconds{-1e9};
}

std::optional<Located> Piece::Locate(const Glance& glance,
                                     std::span<const Sighting> sightings) const {
  if (kind_->ref) return LocateBase(kind_->base, glance.fitted, sightings);
  const MarkerId own = kind_->base.markers.front().id;
  if (std::ranges::count(sightings, own, &Sighting::marker) != 1) return std::nullopt;
  return LocateMarker(glance.fitted, *std::ranges::find(sightings, own, &Sighting::marker));
}

std::optional<Located> Piece::ReadAt(const Glance& glance, Pose pose, Millimetres height) const {
  std::vector<Sighting> sightings;
  for (const BaseMarker& marker : kind_->base.markers) {
    const Sighting expected{
        .marker = marker.id, .pose = {ToTable(pose, marker.at), pose.facing}, .height = height};
    if (const auto seen = glance.reader.Reread(glance.frame.Grey(), glance.fitted, expected)) {
      sightings.push_back(*seen);
    }
  }
  return Locate(glance, sightings);
}

bool Piece::IsAtRest(const Located& seen) const {
  if (!rest_ || is_guessed_) return false;
  Millimetres least = kLeastShift + rest_->slack.value_or(0_mm);
  Degrees least_turn = kind_->ref ? 1.5_deg : 180_deg;  // Which way a token lies means nothing.
  if (rest_->reading) {
    least = std::max(least, 1.6 * rest_->reading->own_plus_minus);
    least_turn = std::max(least_turn, 5 * rest_->reading->seen.facing_sigma);
  }
  return IsWithin(seen, rest_->pose, least, least_turn);
}

void Piece::Take(const Glance& glance, const Located& seen, Seconds still_since) {
  const Seconds now = glance.Now();
  if (IsAtRest(seen)) {
    if (rest_->slack) *rest_ = {seen.pose, seen.seen.height, seen, {}, std::move(rest_->portrait)};
    if (!kind_->ref) rest_->pose.facing = seen.pose.facing;
    rest_->read_at = now;
    arrival_.reset();
    absence_.reset();
    trail_ = {};
    return;
  }
  BeginAbsence(glance);
  trail_.Add(seen);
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

void Piece::BeginAbsence(const Glance& glance) {
  if (!rest_ || absence_) return;
  absence_ = Absence{.since = glance.Now(), .table = glance.scene.Background()};
}

void Piece::Read(const Glance& glance) {
  const Seconds now = glance.Now();
  if (arrival_) {
    arrival_->in_view = false;
    if (const auto seen = ReadAt(glance, arrival_->place.pose, arrival_->place.seen.height)) {
      return Take(glance, *seen, now);
    }
  }
  if (!rest_) return;
  // What a video's coding smears when something moves takes a moment to clear.
  const Seconds stirred =
      glance.scene.MovedAt(RestFootprint(glance.fitted.camera)->Cells(glance.Grid()));
  const Seconds needs_rereading_until = stirred + (absence_ ? 1.5_s : 0_s);
  if (rest_->read_at >= needs_rereading_until && now < rest_->read_at + kRereadEvery) return;
  rest_->read_at = now;
  if (const auto seen = ReadAt(glance, rest_->pose, rest_->height)) return Take(glance, *seen, now);
  BeginAbsence(glance);
}

void Piece::Offer(const Glance& glance, std::span<const Sighting> sightings) {
  // While it can be read where it is believed to be, another like it is a spare or a misreading.
  if (arrival_ ? arrival_->in_view : rest_ && !absence_) return;
  const std::optional<Located> seen = Locate(glance, sightings);
  if (!seen) return;
  const Footprint there(*kind_, seen->pose, seen->seen.height, glance.fitted.camera);
  const Seconds still_since = glance.scene.MovedAt(there.Cells(glance.Grid()));
  Take(glance, *seen, std::clamp(still_since, glance.Now() - 1_s, glance.Now()));
}

std::optional<cv::Rect> Piece::Pursuit(const Glance& glance) const {
  if (!absence_ || trail_.HasFlown() || (arrival_ && arrival_->in_view)) return std::nullopt;
  if (glance.Now() > (arrival_ ? arrival_->read_at : absence_->since) + kPursueFor)
    return std::nullopt;
  const Footprint last =
      arrival_ ? ArrivalFootprint(glance.fitted.camera) : *RestFootprint(glance.fitted.camera);
  return glance.Grid().CellsAround(last.Centre(), kPursuitReach);
}

std::optional<Footprint> Piece::RestFootprint(const calibration::Camera& camera) const {
  if (!rest_) return std::nullopt;
  return Footprint(*kind_, rest_->pose, rest_->height, camera);
}

Footprint Piece::ArrivalFootprint(const calibration::Camera& camera) const {
  return {*kind_, arrival_->place.pose, arrival_->place.seen.height, camera};
}

void Piece::AddClaims(const calibration::Camera& camera, std::vector<Claim>& claims) const {
  if (rest_) claims.push_back({*RestFootprint(camera), !absence_});
  if (arrival_ && arrival_->in_view)
    claims.push_back({ArrivalFootprint(camera), arrival_->settled});
}

std::optional<Pose> Piece::RestPose() const {
  return rest_ ? std::optional(rest_->pose) : std::nullopt;
}

std::optional<Located> Piece::Place() const {
  if (!HasArrived()) return rest_ && !absence_ ? rest_->reading : std::nullopt;
  Located place = arrival_->place;
  // It stands on something that the game file does not know of, and so seems further out than it
  // is.
  if (ArrivedAloft()) place.plus_minus += 0.7 * place.seen.lift;
  return place;
}

std::optional<std::vector<TablePoint>> Piece::Via() const {
  if (!HasArrived() || !rest_ || is_guessed_) return std::nullopt;
  return trail_.Via(rest_->pose.at, arrival_->place.pose.at);
}

void Piece::CommitArrival(const Glance& glance) {
  const calibration::Camera& camera = glance.fitted.camera;
  const auto accept = [&](const Footprint& footprint) {
    const cv::Rect cells = footprint.Cells(glance.Grid(), glance.Grid().CellSpan());
    glance.scene.Accept(cells, footprint.Mask(glance.Grid(), cells, glance.Grid().CellSpan()));
  };
  if (rest_ && absence_->looks == PlaceLooks::kBare) accept(*RestFootprint(camera));
  const Footprint footprint = ArrivalFootprint(camera);
  accept(footprint);
  const Located place = arrival_->place;
  CommitDeparture();
  rest_ = Rest{place.pose,   place.seen.height, place, {}, Portrait(glance, footprint),
               glance.Now(), glance.Now()};
}

void Piece::CommitDeparture() { *this = Piece(*kind_); }

}  // namespace umpire::vision
