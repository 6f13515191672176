#include "vision/markers/marker_height.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace umpire::vision {
namespace {

// Printers, lenses and blur all change a marker's apparent size a little, beyond the fit's scatter.
constexpr double kSizeFloor = 0.002;
// How exactly a hill's outline is typed, and the hill put down.
constexpr Millimetres kOutlineSigma{4};

struct LevelChoice {
  Sighting sighting;
  double cost = 0;  // Twice the negative logarithm of its likelihood.
};

// How far `centre` is from any ground at `level`, to the nearest few millimetres, if that is near.
std::optional<Millimetres> DistanceToLevel(const TableModel& ground, TablePoint centre,
                                           Millimetres level) {
  if (GroundHeight(ground.terrain, centre) == level) return 0_mm;
  for (int ring = 1; ring <= 4; ++ring) {
    for (int eighth = 0; eighth < 8; ++eighth) {
      const TablePoint near = ToTable({centre, 45_deg * eighth}, {0_mm, kOutlineSigma * ring});
      if (GroundHeight(ground.terrain, near) == level) return kOutlineSigma * ring;
    }
  }
  return std::nullopt;
}

LevelChoice AtLevel(const MarkerCatalogue& catalogue, const calibration::FittedCamera& fitted,
                    const calibration::MarkerDetection& view,
                    const calibration::FlatMarker& on_table, Millimetres level) {
  const KnownMarker& marker = catalogue.markers.at(view.marker);
  const calibration::Camera& camera = fitted.camera;
  const Millimetres height = level + marker.height;
  const Millimetres drop = camera.height - height;
  const double nearer = drop / camera.height;
  const double enlarged = on_table.size * nearer / marker.PrintedSize(fitted);
  const double widening = OcclusionWidening(view);
  const Sighting sighting{
      .marker = view.marker,
      .pose = {camera.eye + (on_table.pose.at - camera.eye) * nearer, on_table.pose.facing},
      .height = height,
      .size = marker.size,
      .sigma = marker.size * (view.place_sigma * widening),
      .facing_sigma = view.facing_sigma * widening,
      .visible = view.visible,
      .lift = drop * (1 - 1 / enlarged),
      .lift_sigma = drop * std::hypot(view.size_sigma * widening, kSizeFloor)};
  const TablePoint centre = ToTable(sighting.pose, {-marker.at.right, -marker.at.forward});
  constexpr double kFarFromLevel = 100;  // In standard deviations: no size makes up for it.
  const auto distance = DistanceToLevel(catalogue.ground, centre, level);
  const double astray = distance ? *distance / kOutlineSigma : kFarFromLevel;
  const double size_residual = sighting.lift / sighting.lift_sigma;
  // A size that suits no level is a piece in the air, which is no reason to prefer a hill.
  return {sighting, astray * astray + std::min(size_residual * size_residual, 25.0)};
}

}  // namespace

std::optional<Sighting> SightingOf(const MarkerCatalogue& catalogue,
                                   const calibration::FittedCamera& fitted,
                                   const calibration::MarkerDetection& view) {
  const auto on_table = BackProjectMarker(fitted.camera, view, 0_mm);
  if (!on_table) return std::nullopt;
  const KnownMarker& marker = catalogue.markers.at(view.marker);
  std::vector<LevelChoice> choices;
  for (const Millimetres level : catalogue.levels) {
    if (level + marker.height >= fitted.camera.height) continue;
    choices.push_back(AtLevel(catalogue, fitted, view, *on_table, level));
    if (marker.role == MarkerRole::kAnchor) break;
  }
  if (choices.empty()) return std::nullopt;
  std::ranges::stable_sort(choices, {}, &LevelChoice::cost);
  Sighting best = choices[0].sighting;
  constexpr double kDecisive = 8;
  if (choices.size() > 1 && choices[1].cost < choices[0].cost + kDecisive) {
    best.height_sigma = Abs(choices[1].sighting.height - best.height) / 2;
    best.is_at_a_brink = true;
  }
  // It may stand on something that the game file does not have, such as a tray.
  if (Abs(best.lift) > 3 * best.lift_sigma)
    best.height_sigma = std::max(best.height_sigma, Abs(best.lift) * 0.6);
  const double enlargement = best.lift / (fitted.camera.height - best.height);
  if (enlargement < -0.1 || enlargement > 0.2) return std::nullopt;
  // Part of something that is not of a marker's size is more likely no marker than a lifted one.
  if (view.visible < 0.85 && std::abs(enlargement) > 0.05) return std::nullopt;
  return best;
}

}  // namespace umpire::vision
