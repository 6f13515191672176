#include "vision/markers/uneven_ground.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace umpire::vision {
namespace {

using calibration::Camera;
using calibration::FittedCamera;
using calibration::MarkerDetection;

constexpr Millimetres kSameHill{220};  // Between markers.
// Fewer markers of one size than this do not show how large that size was printed.
constexpr std::size_t kLeastPeers = 4;
// How much larger a marker may look and still be taken as printed so: among peers, and alone.
constexpr double kMostMisprintAmongPeers = 0.035;
constexpr double kMostMisprintAlone = 0.08;
constexpr double kSizeSigmaOfASlope = 0.003;
constexpr double kMedianAbsoluteNormal = 0.6745;
constexpr double kMedianNormalRadius = 1.177;

double MedianOf(std::vector<double> values) {
  const auto middle = values.begin() + static_cast<int>(values.size() / 2);
  std::ranges::nth_element(values, middle);
  return *middle;
}

Millimetres DropTo(const Camera& camera, const Sighting& seen) {
  return camera.height - seen.height;
}

// How far a marker's picture is from that of a level square.
struct Skew {
  double amount = 0, sigma = 1;  // As shares of its side.
  Millimetres unforeshortened_size;
};

// Seen square on to the line of sight, a tilted square is shortened along one axis and keeps its
// size along the other: the larger singular value of its affine map (weak perspective).
std::optional<Skew> SkewOf(const Camera& camera, const MarkerDetection& view, Millimetres height) {
  const auto flat = BackProjectMarker(camera, view, height);
  if (!flat) return std::nullopt;
  const TableVector outwards = flat->pose.at - camera.eye;
  const double bearing = std::atan2(outwards.x.value, outwards.y.value);
  const double slant = std::cos(std::atan2(Length(outwards).value, (camera.height - height).value));
  const auto across_sight = [&](int from, int to) {
    const TableVector axis =
        *Locate(camera, view.edges[to], height) - *Locate(camera, view.edges[from], height);
    return cv::Vec2d(axis.x.value * std::cos(bearing) - axis.y.value * std::sin(bearing),
                     (axis.x.value * std::sin(bearing) + axis.y.value * std::cos(bearing)) * slant);
  };
  const cv::Vec2d a = across_sight(3, 1);
  const cv::Vec2d b = across_sight(2, 0);
  const double longer =
      (std::hypot(a[0] + b[1], a[1] - b[0]) + std::hypot(a[0] - b[1], a[1] + b[0])) / 2;
  return Skew{std::hypot(flat->stretch, flat->shear),
              std::hypot(view.size_sigma * OcclusionWidening(view), 0.001),
              {longer}};
}

// What one marker says of the ground under it.
struct GroundEvidence {
  Millimetres lift, lift_sigma;
  double skew = 0;  // Zero unless it is surely tilted.
  bool has_peers = false;

  [[nodiscard]] bool IsRaised() const { return has_peers && lift > 3 * lift_sigma; }
};

std::vector<GroundEvidence> EvidenceOfEach(const MarkerCatalogue& catalogue,
                                           const FittedCamera& fitted,
                                           std::span<const MarkerWithTiltFit> markers) {
  std::vector<std::optional<Skew>> skews;
  std::vector<double> skew_ratios;
  for (const MarkerWithTiltFit& marker : markers) {
    skews.push_back(marker.shape ? SkewOf(fitted.camera, *marker.shape, marker.seen.height)
                                 : std::nullopt);
    if (skews.back()) skew_ratios.push_back(skews.back()->amount / skews.back()->sigma);
  }
  // A lens that is poorly known skews every marker a little.
  const double skew_scatter = skew_ratios.size() < kLeastPeers
                                  ? 2
                                  : std::max(1.0, MedianOf(skew_ratios) / kMedianNormalRadius);
  std::vector<GroundEvidence> evidence;
  for (std::size_t i = 0; i < markers.size(); ++i) {
    const Sighting& seen = markers[i].seen;
    GroundEvidence& own = evidence.emplace_back(GroundEvidence{seen.lift, seen.lift_sigma});
    if (!skews[i] || skews[i]->amount < 4.5 * skew_scatter * skews[i]->sigma) continue;
    const Millimetres drop = DropTo(fitted.camera, seen);
    const Millimetres printed = catalogue.markers.at(seen.marker).PrintedSize(fitted);
    own = {drop * (1 - printed / skews[i]->unforeshortened_size),
           drop * std::hypot(1.5 * skews[i]->sigma, kSizeSigmaOfASlope), skews[i]->amount};
  }
  return evidence;
}

// Markers of one stated size and kind were printed together, and scatter as their printing does.
void CompareWithPeers(const MarkerCatalogue& catalogue, std::span<const MarkerWithTiltFit> markers,
                      std::span<GroundEvidence> evidence) {
  for (std::size_t i = 0; i < markers.size(); ++i) {
    const KnownMarker& own = catalogue.markers.at(markers[i].seen.marker);
    std::vector<double> lifts;
    for (std::size_t j = 0; j < markers.size(); ++j) {
      const KnownMarker& other = catalogue.markers.at(markers[j].seen.marker);
      if (other.role == own.role && other.size == own.size)
        lifts.push_back(Abs(evidence[j].lift).value);
    }
    evidence[i].has_peers = lifts.size() >= kLeastPeers;
    if (!evidence[i].has_peers) continue;
    evidence[i].lift_sigma =
        std::max(evidence[i].lift_sigma, Millimetres{MedianOf(lifts) / kMedianAbsoluteNormal});
  }
}

// The places of markers that are raised, and have a tilt or a neighbour to bear that out.
std::vector<TablePoint> RaisedGround(std::span<const MarkerWithTiltFit> markers,
                                     std::span<const GroundEvidence> evidence) {
  std::vector<TablePoint> places;
  for (std::size_t i = 0; i < markers.size(); ++i) {
    if (!evidence[i].IsRaised()) continue;
    const TablePoint at = markers[i].seen.pose.at;
    for (std::size_t j = 0; j < markers.size(); ++j) {
      const bool bears_out = evidence[j].skew > 0 || (j != i && evidence[j].IsRaised());
      if (!bears_out || Distance(markers[j].seen.pose.at, at) > kSameHill) continue;
      places.push_back(at);
      break;
    }
  }
  return places;
}

Millimetres InQuadrature(Millimetres a, Millimetres b) { return {std::hypot(a.value, b.value)}; }

// A tilt turns a marker's picture by as much as it skews it, and shortens the arm to its base.
void AllowForTilt(const KnownMarker& marker, const GroundEvidence& evidence, Sighting& seen) {
  seen.facing_sigma = {std::hypot(seen.facing_sigma.value, FromRadians(0.6 * evidence.skew).value)};
  seen.sigma = InQuadrature(seen.sigma, marker.ArmLength() * (0.5 * evidence.skew));
  seen.height_sigma = std::max(seen.height_sigma, evidence.lift_sigma);
}

void PutOnRaisedGround(const Camera& camera, const GroundEvidence& evidence, Sighting& seen) {
  // A marker that lies level and looks its size is most likely on the plain beside the hill.
  const bool is_on_hill = evidence.lift > 2 * evidence.lift_sigma || evidence.skew > 0;
  const Millimetres rise = is_on_hill ? std::max(evidence.lift, 0_mm) : 0_mm;
  seen.pose.at = camera.eye + (seen.pose.at - camera.eye) * (1 - rise / DropTo(camera, seen));
  seen.height += rise;
  seen.lift = evidence.lift - rise;
  // The sigma stays wide enough to cover the table's level, in case the rise is an error of the
  // lens.
  seen.height_sigma =
      is_on_hill ? InQuadrature(evidence.lift_sigma, 0.27 * rise)
                 : std::max(seen.height_sigma, InQuadrature(evidence.lift_sigma, seen.lift) / 2);
}

// Whether the size is too far off to be put down to the printer.
bool IsOffItsLevel(const Camera& camera, const KnownMarker& marker, const GroundEvidence& evidence,
                   const Sighting& seen) {
  const Millimetres drop = DropTo(camera, seen);
  if (seen.lift > 0_mm) {
    return SeemsLifted(seen) &&
           seen.lift > drop * (evidence.has_peers ? kMostMisprintAmongPeers : kMostMisprintAlone);
  }
  // Nothing lies below the table, but a hill of the game file may be missing from it.
  const Millimetres hill = seen.height - marker.height;
  return evidence.has_peers && SeemsSunken(seen) && -seen.lift < hill + 3 * seen.lift_sigma &&
         hill > 0_mm;
}

// The sigma of height that covers `lift`, for a marker that is no lower than the table.
Millimetres HeightSigmaFor(Millimetres lift, const Sighting& seen) {
  return 0.6 * Abs(std::max(lift, -seen.height));
}

// The camera's fit puts it down to the printer if all the bases' markers look larger or smaller
// than the anchors. But the bases may all be higher or lower than stated instead.
void AllowForSharedScale(const FittedCamera& fitted, Sighting& seen) {
  constexpr double kUsualMisprint = 0.01;
  constexpr double kAnotherSize = 0.15;
  const double enlargement = 1 - fitted.print_scale / fitted.base_print_scale;
  if (std::abs(enlargement) < kUsualMisprint || std::abs(enlargement) > kAnotherSize) return;
  const Millimetres lift =
      DropTo(fitted.camera, seen) * (enlargement - std::copysign(kUsualMisprint, enlargement));
  seen.height_sigma = InQuadrature(seen.height_sigma, HeightSigmaFor(lift, seen));
}

std::optional<MarkerDoubt> AllowForOwnSize(const Camera& camera, const KnownMarker& marker,
                                           const GroundEvidence& evidence, Sighting& seen) {
  if (IsOffItsLevel(camera, marker, evidence, seen)) return MarkerDoubt::kOffItsLevel;
  if (evidence.skew > 0)
    seen.height_sigma = std::max(seen.height_sigma, HeightSigmaFor(seen.lift, seen));
  if (!SeemsLifted(seen) && !SeemsSunken(seen)) return std::nullopt;
  seen.height_sigma = std::max(seen.height_sigma, HeightSigmaFor(seen.lift, seen));
  // A tab that is printed off its size holds its marker at the wrong distance, too.
  const double misprint = Abs(seen.lift) / DropTo(camera, seen);
  seen.sigma = InQuadrature(seen.sigma, marker.ArmLength() * (0.5 * misprint));
  seen.lift_sigma = Abs(seen.lift);
  return MarkerDoubt::kSlightlyOffSize;
}

}  // namespace

bool AllowForUnevenGround(const MarkerCatalogue& catalogue, const FittedCamera& fitted,
                          std::span<MarkerWithTiltFit> markers) {
  std::vector<GroundEvidence> evidence = EvidenceOfEach(catalogue, fitted, markers);
  CompareWithPeers(catalogue, markers, evidence);
  const std::vector<TablePoint> raised = RaisedGround(markers, evidence);
  for (std::size_t i = 0; i < markers.size(); ++i) {
    Sighting& seen = markers[i].seen;
    const KnownMarker& marker = catalogue.markers.at(seen.marker);
    seen.lift = evidence[i].lift;
    seen.lift_sigma = evidence[i].lift_sigma;
    // With no hills, the height was in doubt only because the tilt had distorted the size.
    if (evidence[i].skew > 0 && catalogue.levels.size() == 1) seen.height_sigma = {};
    if (evidence[i].skew > 0) AllowForTilt(marker, evidence[i], seen);
    const bool is_near_hill = std::ranges::any_of(
        raised, [&](TablePoint hill) { return Distance(hill, seen.pose.at) < kSameHill; });
    if (is_near_hill && evidence[i].has_peers) {
      PutOnRaisedGround(fitted.camera, evidence[i], seen);
      if (evidence[i].IsRaised()) markers[i].doubt = MarkerDoubt::kOnUnevenGround;
    } else {
      markers[i].doubt = AllowForOwnSize(fitted.camera, marker, evidence[i], seen);
    }
    if (marker.role == MarkerRole::kBase) AllowForSharedScale(fitted, seen);
  }
  return !raised.empty();
}

}  // namespace umpire::vision
