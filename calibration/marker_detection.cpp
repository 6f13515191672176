#include "calibration/marker_detection.h"

#include <cmath>

namespace umpire::calibration {

std::optional<FlatMarker> BackProjectMarker(const Camera& camera, const MarkerDetection& view,
                                            Millimetres height) {
  const auto centre = Locate(camera, view.centre, height);
  if (!centre) return std::nullopt;
  std::array<TablePoint, 4> edges;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const auto edge = Locate(camera, view.edges[i], height);
    if (!edge) return std::nullopt;
    edges[i] = *edge;
  }
  // Each pair of edges says which way is forward, and the two agree for a square.
  const TableVector along = edges[0] - edges[2];
  const TableVector across = edges[1] - edges[3];
  const TableVector across_turned{-across.y, across.x};
  const TableVector mean = (along + across_turned) * 0.5;
  const TableVector odd = (along - across_turned) * 0.5;
  const Millimetres size = Length(mean);
  if (!(size.value > 0)) return std::nullopt;
  const double east = mean.x / size;
  const double north = mean.y / size;
  return FlatMarker{.pose = {*centre, Bearing(FromRadians(std::atan2(east, north)))},
                    .size = size,
                    .stretch = (odd.x * east + odd.y * north) / size,
                    .shear = (odd.x * north - odd.y * east) / size};
}

Foreshortening ForeshorteningOf(const MarkerDetection& view) {
  const auto& [top, right, bottom, left] = view.edges;
  const double along = std::pow(top.u - bottom.u, 2) + std::pow(top.v - bottom.v, 2);
  const double across = std::pow(right.u - left.u, 2) + std::pow(right.v - left.v, 2);
  const double both =
      (top.u - bottom.u) * (right.u - left.u) + (top.v - bottom.v) * (right.v - left.v);
  return {(along - across) / (along + across) / 2, both / (along + across)};
}

}  // namespace umpire::calibration
