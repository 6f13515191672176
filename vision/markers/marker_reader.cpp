#include "vision/markers/marker_reader.h"

#include "vision/markers/marker_catalogue.h"
#include "vision/markers/marker_search.h"
#include "vision/markers/tilted_marker.h"

namespace umpire::vision {

MarkerReader::MarkerReader(const TableModel& model)
    : catalogue_(std::make_shared<MarkerCatalogue>(model)) {}

std::vector<Sighting> MarkerReader::Search(const cv::Mat& grey,
                                           const calibration::FittedCamera& fitted) const {
  return Search(grey, fitted, cv::Rect({}, grey.size()));
}

std::vector<Sighting> MarkerReader::Search(const cv::Mat& grey,
                                           const calibration::FittedCamera& fitted,
                                           cv::Rect region) const {
  std::vector<Sighting> sightings;
  for (auto& view : SearchViews(*catalogue_, grey, fitted, region, WarpModel::kSquare)) {
    if (const auto sighting = SightingEvenIfTilted(*catalogue_, grey, fitted, view))
      sightings.push_back(*sighting);
  }
  return sightings;
}

std::optional<Sighting> MarkerReader::Reread(const cv::Mat& grey,
                                             const calibration::FittedCamera& fitted,
                                             const Sighting& last) const {
  auto view = ViewAt(*catalogue_, grey, fitted, last.marker, last.pose, last.height);
  return view ? SightingEvenIfTilted(*catalogue_, grey, fitted, *view) : std::nullopt;
}

}  // namespace umpire::vision
