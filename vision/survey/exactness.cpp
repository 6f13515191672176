#include "vision/survey/exactness.h"

#include <algorithm>
#include <cmath>

#include "calibration/marker_family.h"
#include "rules/table/gap_bound.h"

namespace umpire::vision {
namespace {

using calibration::FittedCamera;
using calibration::Pixels;

// The base that is hardest to place: the one with the smallest marker.
Base HardestBase(const TableModel& model) {
  Base hardest{.markers = {{{}, {0_mm, -31_mm}}}, .marker_size = model.marker_size};
  bool found = false;
  for (const TableUnit& unit : model.units) {
    for (const Base& base : unit.bases) {
      const Millimetres size = base.marker_size.value_or(model.marker_size);
      if (base.markers.empty() || (found && size >= hardest.marker_size)) continue;
      hardest = base;
      hardest.marker_size = size;
      found = true;
    }
  }
  return hardest;
}

// The scatter of a marker's place, in pixels, which changes little with its size.
double PixelSigma(const FittedCamera& fitted, std::span<const Sighting> sightings,
                  Millimetres size) {
  constexpr double kUsual = 0.04;
  std::vector<double> sigmas;
  for (const Sighting& sighting : sightings) {
    const auto span = PixelSpan(fitted.camera, sighting.pose.at);
    if (span && sighting.size == size) sigmas.push_back(sighting.sigma / *span);
  }
  if (sigmas.empty()) return kUsual;
  std::ranges::sort(sigmas);
  return sigmas[sigmas.size() / 2];
}

// The bound on the place of a base, were it seen at `spot`.
Millimetres BoundOfBaseAt(const FittedCamera& fitted, const Base& base, double pixel_sigma,
                          TablePoint spot) {
  const Millimetres sigma = PixelSpan(fitted.camera, spot).value_or(1_mm) * pixel_sigma;
  const Millimetres size = *base.marker_size;
  constexpr double kTurningRadius = 0.4;  // Of a pattern's edges, as a share of its side.
  const Pose pose{spot, 45_deg};
  const Sighting seen{.marker = base.markers[0].id,
                      .pose = {ToTable(pose, base.markers[0].at), pose.facing},
                      .height = base.height,
                      .sigma = sigma,
                      .facing_sigma = FromRadians(sigma / (size * kTurningRadius))};
  return LocateBase(base, fitted, {&seen, 1}).value().plus_minus;
}

// Null if none sees it.
const FittedCamera* SharpestAt(std::span<const FittedCamera> cameras, TablePoint spot) {
  const FittedCamera* best = nullptr;
  for (const FittedCamera& one : cameras) {
    if (InView(one.camera, spot) &&
        (best == nullptr || PixelSpan(one.camera, spot) < PixelSpan(best->camera, spot)))
      best = &one;
  }
  return best;
}

Millimetres EasyMarkerSize(const TableModel& model, Millimetres pixel) {
  constexpr double kEase = 1.35;
  return {std::ceil(kEase * LeastReadableSide(model).value * pixel.value)};
}

}  // namespace

Pixels LeastReadableSide(const TableModel& model) {
  constexpr Pixels kLeastCell{1.3};
  return kLeastCell * calibration::MarkerFamily(model.marker_family).Side();
}

std::vector<TablePoint> SpotsOver(const Table& table) {
  std::vector<TablePoint> spots;
  for (int row = 0; row < kSpotsUp; ++row) {
    for (int column = 0; column < kSpotsAcross; ++column) {
      spots.push_back(
          {table.width * ((column + 0.5) / kSpotsAcross), table.depth * ((row + 0.5) / kSpotsUp)});
    }
  }
  return spots;
}

bool InView(const calibration::Camera& camera, TablePoint spot) {
  const auto pixel = Project(camera, spot);
  return pixel && InPicture(camera.lens, *pixel);
}

Exactness ExactnessOf(const TableModel& model, std::span<const FittedCamera> cameras,
                      std::span<const Sighting> sightings) {
  const Base base = HardestBase(model);
  const double pixel_sigma = PixelSigma(cameras.front(), sightings, *base.marker_size);
  const TablePoint middle{model.table.width / 2, model.table.depth / 2};
  Exactness exactness;
  std::vector<Millimetres> bounds;
  Millimetres widest_pixel;
  for (const TablePoint spot : SpotsOver(model.table)) {
    const FittedCamera* best = SharpestAt(cameras, spot);
    exactness.spots.push_back({spot});
    if (best == nullptr) continue;
    widest_pixel = std::max(widest_pixel, PixelSpan(best->camera, spot).value_or(0_mm));
    const TableVector inwards = middle - spot;
    const TablePoint other = spot + inwards * std::min(2.0, model.typical_gap / Length(inwards));
    const FittedCamera* there = SharpestAt(cameras, other);
    bounds.push_back(
        GapBound(BoundOfBaseAt(*best, base, pixel_sigma, spot),
                 BoundOfBaseAt(there != nullptr ? *there : *best, base, pixel_sigma, other)));
    exactness.spots.back().gap_bound = bounds.back();
    exactness.spots.back().cameras = std::ranges::count_if(
        cameras, [&](const FittedCamera& one) { return InView(one.camera, spot); });
  }
  if (widest_pixel == 0_mm) return exactness;
  std::ranges::sort(bounds);
  exactness.typical_gap = bounds[bounds.size() / 2];
  exactness.worst_gap = bounds.back();
  exactness.smallest_marker = {*base.marker_size / widest_pixel};
  exactness.advised_marker_size = EasyMarkerSize(model, widest_pixel);
  return exactness;
}

Millimetres AdvisedMarkerSize(const TableModel& model, cv::Size picture) {
  constexpr double kRoomToSpare = 1.1;
  const auto [short_side, long_side] = std::minmax(model.table.width, model.table.depth);
  const auto [rows, columns] = std::minmax(picture.width, picture.height);
  return EasyMarkerSize(model, std::max(long_side / columns, short_side / rows) * kRoomToSpare);
}

}  // namespace umpire::vision
