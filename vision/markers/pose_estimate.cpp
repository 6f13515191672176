#include "vision/markers/pose_estimate.h"

#include <algorithm>
#include <cmath>

#include "calibration/bundle/bundle.h"
#include "rules/table/mount.h"

namespace umpire::vision {
namespace {

using calibration::FittedCamera;

// Card curls, and bases are not all as thick as the game file says.
constexpr Millimetres kThicknessSigma{0.1};
// What no fit of a lens to a few terms takes up, along each axis.
constexpr Millimetres kLensRoughness{0.03};

// A covariance on the ground plan, in square millimetres.
struct PlanCovariance {
  double xx = 0, xy = 0, yy = 0;

  // Adds an error of one standard deviation `sigma`, in that one direction.
  void Add(TableVector sigma) {
    xx += sigma.x.value * sigma.x.value;
    xy += sigma.x.value * sigma.y.value;
    yy += sigma.y.value * sigma.y.value;
  }

  [[nodiscard]] Millimetres Bound() const { return calibration::CircleBound(xx, xy, yy); }
};

// The error that one reading alone gives to `point`, which is fixed to the marker.
PlanCovariance OwnCovariance(const FittedCamera& fitted, const Sighting& seen, TablePoint point) {
  PlanCovariance covariance;
  const Millimetres sigma{std::hypot(seen.sigma.value, kLensRoughness.value)};
  covariance.Add({sigma, 0_mm});
  covariance.Add({0_mm, sigma});
  const TableVector arm = point - seen.pose.at;
  covariance.Add(TableVector{arm.y, -arm.x} * ToRadians(seen.facing_sigma));
  // A tab printed at the wrong scale holds its marker at the wrong distance, too.
  covariance.Add(arm * (0.6 * std::max(0.0, std::abs(fitted.base_print_scale - 1) - 0.01)));
  const Millimetres height_sigma{std::hypot(seen.height_sigma.value, kThicknessSigma.value)};
  covariance.Add((seen.pose.at - fitted.camera.eye) *
                 (height_sigma / (fitted.camera.height - seen.height)));
  return covariance;
}

// The Jacobian of `point` by the camera's terms: as it moves the marker, and as it turns it.
calibration::PositionJacobian PositionJacobianOf(const FittedCamera& fitted, const Sighting& seen,
                                                 TablePoint point) {
  calibration::PositionJacobian sway = PositionJacobianAt(fitted.camera, seen.pose.at, seen.height);
  if (point == seen.pose.at) return sway;
  const auto east =
      PositionJacobianAt(fitted.camera, seen.pose.at + TableVector{1_mm, 0_mm}, seen.height);
  const auto north =
      PositionJacobianAt(fitted.camera, seen.pose.at + TableVector{0_mm, 1_mm}, seen.height);
  const TableVector arm = point - seen.pose.at;
  for (std::size_t i = 0; i < calibration::term::kCount; ++i) {
    const double turn = (east.north[i] - sway.north[i] - north.east[i] + sway.east[i]) / 2;
    sway.east[i] -= turn * arm.y.value;
    sway.north[i] += turn * arm.x.value;
  }
  return sway;
}

PoseEstimate LocateFrom(const FittedCamera& fitted, const Sighting& seen, LocalPoint marker_at,
                        Millimetres tab_error = {}) {
  const Pose pose{ToTable(seen.pose, {-marker_at.right, -marker_at.forward}), seen.pose.facing};
  const PlanCovariance own = OwnCovariance(fitted, seen, pose.at);
  const auto [east, north] = PositionJacobianOf(fitted, seen, pose.at);
  PlanCovariance all{own.xx + Covariance(fitted, east, east),
                     own.xy + Covariance(fitted, east, north),
                     own.yy + Covariance(fitted, north, north)};
  // A crooked tab or a rippled lens errs alike in every reading, so is no part of one's own error.
  const TableVector arm = pose.at - seen.pose.at;
  const Millimetres steady = Length({tab_error, fitted.ripple});
  all.Add({steady, 0_mm});
  all.Add({0_mm, steady});
  all.Add(TableVector{arm.y, -arm.x} * ToRadians(TurnErrorOf(tab_error)));
  Sighting level = seen;
  level.height_sigma = {};
  return {.pose = pose,
          .plus_minus = all.Bound(),
          .own_plus_minus = own.Bound(),
          .level_plus_minus = OwnCovariance(fitted, level, pose.at).Bound(),
          .seen = seen};
}

double InverseVariance(double sigma) { return 1 / std::max(sigma * sigma, 1e-12); }

// Merges two markers of one base into one between them, weighted by inverse variance. The line that
// joins them gives the facing far better than either does.
std::optional<PoseEstimate> LocateFromTwo(const FittedCamera& fitted, const Sighting& a,
                                          LocalPoint a_at, const Sighting& b, LocalPoint b_at,
                                          Millimetres tab_error) {
  constexpr Millimetres kGlueSlack{3};
  const PoseEstimate by_a = LocateFrom(fitted, a, a_at);
  const PoseEstimate by_b = LocateFrom(fitted, b, b_at);
  const Millimetres apart = Distance(by_a.pose.at, by_b.pose.at);
  if (apart > by_a.own_plus_minus + by_b.own_plus_minus + kGlueSlack) return std::nullopt;

  const double share = InverseVariance(b.sigma.value) /
                       (InverseVariance(a.sigma.value) + InverseVariance(b.sigma.value));
  const LocalPoint span{b_at.right - a_at.right, b_at.forward - a_at.forward};
  const TableVector line = b.pose.at - a.pose.at;
  const Degrees by_line = FromRadians(std::atan2(line.x.value, line.y.value) -
                                      std::atan2(span.right.value, span.forward.value));
  const Millimetres length{std::hypot(span.right.value, span.forward.value)};
  const double line_weight =
      length > 0_mm ? InverseVariance(FromRadians(std::hypot(a.sigma.value, b.sigma.value,
                                                             kLensRoughness.value) /
                                                  length.value)
                                          .value)
                    : 0;
  const double b_weight = InverseVariance(b.facing_sigma.value);
  const double weight = InverseVariance(a.facing_sigma.value) + b_weight + line_weight;

  Sighting merged = a.sigma <= b.sigma ? a : b;
  merged.pose = {
      a.pose.at + line * share,
      Bearing(a.pose.facing + TurnBetween(a.pose.facing, b.pose.facing) * (b_weight / weight) +
              TurnBetween(a.pose.facing, by_line) * (line_weight / weight))};
  merged.facing_sigma = {1 / std::sqrt(weight)};
  // Markers that disagree were not both glued where the game file says.
  const Millimetres unexplained = std::max(0_mm, apart - by_a.own_plus_minus - by_b.own_plus_minus);
  merged.sigma = {
      std::hypot(1 / std::sqrt(InverseVariance(a.sigma.value) + InverseVariance(b.sigma.value)),
                 unexplained.value / 2)};
  return LocateFrom(fitted, merged,
                    {a_at.right + span.right * share, a_at.forward + span.forward * share},
                    tab_error);
}

}  // namespace

calibration::PlaceErrors ErrorsOf(const PoseEstimate& place, const FittedCamera& fitted,
                                  Millimetres tab_error) {
  const TablePoint centre = place.pose.at;
  const PlanCovariance own = OwnCovariance(fitted, place.seen, centre);
  const TableVector arm = centre - place.seen.pose.at;
  const double turn = std::pow(ToRadians(place.seen.facing_sigma), 2);
  const double with_east = arm.y.value * turn, with_north = -arm.x.value * turn;
  calibration::PlaceErrors errors{
      {own.xx, own.xy, with_east, own.xy, own.yy, with_north, with_east, with_north, turn}};
  errors.AddCrookedTab(place.seen.pose.at - centre, tab_error);
  errors.own += cv::Matx33d::diag({1, 1, 0}) * std::pow(fitted.ripple.value, 2);

  const auto [east, north] = PositionJacobianOf(fitted, place.seen, centre);
  const auto ahead = PositionJacobianOf(fitted, place.seen, centre + TableVector{0_mm, 1_mm});
  cv::Mat1d jacobian(3, calibration::kRigTerms, 0.);
  for (int term = 0; term < std::ssize(east); ++term) {
    jacobian(0, term) = east.at(term);
    jacobian(1, term) = north.at(term);
    jacobian(2, term) = ahead.east.at(term) - east.at(term);
  }
  errors.shared = jacobian * RigOf(fitted, 1).spread;
  return errors;
}

PoseEstimate LocateMarker(const FittedCamera& fitted, const Sighting& sighting) {
  return LocateFrom(fitted, sighting, {});
}

std::optional<PoseEstimate> LocateBase(const Base& base, const FittedCamera& fitted,
                                       std::span<const Sighting> sightings) {
  std::vector<std::pair<Sighting, LocalPoint>> seen;
  for (const BaseMarker& marker : base.markers) {
    if (std::ranges::count(sightings, marker.id, &Sighting::marker) != 1) continue;
    seen.emplace_back(*std::ranges::find(sightings, marker.id, &Sighting::marker), marker.at);
  }
  if (seen.empty()) return std::nullopt;
  const Millimetres tab_error = base.tab_error.value_or(0_mm);
  if (seen.size() == 1) return LocateFrom(fitted, seen[0].first, seen[0].second, tab_error);
  return LocateFromTwo(fitted, seen[0].first, seen[0].second, seen[1].first, seen[1].second,
                       tab_error);
}

}  // namespace umpire::vision
