#include "vision/markers/tilted_marker.h"

#include "vision/markers/marker_height.h"
#include "vision/markers/marker_search.h"

namespace umpire::vision {

std::optional<Sighting> SightingEvenIfTilted(const MarkerCatalogue& catalogue, const cv::Mat& grey,
                                             const calibration::FittedCamera& fitted,
                                             calibration::MarkerDetection& view) {
  constexpr double kLeastSkew = 0.02, kMostlySeen = 0.9;
  const std::optional<Sighting> square = SightingOf(catalogue, fitted, view);
  const KnownMarker& marker = catalogue.markers.at(view.marker);
  if (marker.role == MarkerRole::kAnchor || (square && Abs(square->lift) < 3 * square->lift_sigma))
    return square;
  const auto flat = BackProjectMarker(fitted.camera, view, marker.height);
  const auto free = flat ? ViewAt(catalogue, grey, fitted, view.marker, flat->pose, marker.height,
                                  WarpModel::kParallelogram)
                         : std::nullopt;
  const auto skewed = free ? BackProjectMarker(fitted.camera, *free, marker.height) : std::nullopt;
  if (!skewed || free->visible < kMostlySeen ||
      std::hypot(skewed->stretch, skewed->shear) < std::max(kLeastSkew, 6 * free->size_sigma))
    return square;
  const std::optional<Sighting> tilted = SightingOf(catalogue, fitted, *free);
  if (tilted) view = *free;
  return tilted ? tilted : square;
}

}  // namespace umpire::vision
