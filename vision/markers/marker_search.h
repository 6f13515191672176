// Finds and identifies markers under a known camera. What comes back is in pixels, so that the
// survey can fit a better camera to it; marker_height.h turns it into places on the table.
#pragma once

#include <optional>
#include <vector>

#include "calibration/marker_detection.h"
#include "vision/markers/identify.h"
#include "vision/markers/marker_catalogue.h"

namespace umpire::vision {

// The table, its anchors and its parking places, with room for a tab to hang over the edge.
struct TableBox {
  TablePoint south_west, north_east;

  [[nodiscard]] bool Contains(TablePoint at) const {
    return at.x >= south_west.x && at.x <= north_east.x && at.y >= south_west.y &&
           at.y <= north_east.y;
  }
};
[[nodiscard]] TableBox SearchedArea(const MarkerCatalogue& catalogue,
                                    const calibration::FittedCamera& fitted);

// Whether `pixel` is on the marker's black square, or so near that no other marker's centre can be.
[[nodiscard]] bool IsTakenBy(const calibration::MarkerDetection& view,
                             calibration::PixelPoint pixel);

struct MarkerSearch {
  std::vector<calibration::MarkerDetection> views;  // In order of id.
  std::vector<CodeReading> unsure;  // Each could be another marker that was not read.
};

// Looks for the markers whose centres are in `region`.
[[nodiscard]] MarkerSearch SearchMarkers(const MarkerCatalogue& catalogue, const cv::Mat& grey,
                                         const calibration::FittedCamera& fitted, cv::Rect region,
                                         WarpModel freedom);

// The markers whose centres are in `region`, in order of id.
[[nodiscard]] std::vector<calibration::MarkerDetection> SearchViews(
    const MarkerCatalogue& catalogue, const cv::Mat& grey, const calibration::FittedCamera& fitted,
    cv::Rect region, WarpModel freedom);

// Reads the marker that should lie at `pose`, `height` above the table.
[[nodiscard]] std::optional<calibration::MarkerDetection> ViewAt(
    const MarkerCatalogue& catalogue, const cv::Mat& grey, const calibration::FittedCamera& fitted,
    MarkerId marker, Pose pose, Millimetres height, WarpModel freedom = WarpModel::kSquare);

}  // namespace umpire::vision
