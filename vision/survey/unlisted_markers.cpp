#include "vision/survey/unlisted_markers.h"

#include "vision/markers/marker_catalogue.h"
#include "vision/markers/marker_reader.h"

namespace umpire::vision {

std::vector<Sighting> FindUnlistedMarkers(const TableModel& model, const cv::Mat& grey,
                                          const calibration::FittedCamera& fitted, MarkerId first) {
  const MarkerCatalogue listed(model);
  TableModel with_all = model;
  std::vector<Base>& spares = with_all.units.emplace_back().bases;
  for (MarkerId id = first; id.value < listed.marker_family.Count(); ++id.value) {
    if (!listed.markers.contains(id)) spares.push_back({.markers = {{id}}, .height = 1_mm});
  }
  std::vector<Sighting> seen = MarkerReader(with_all).Search(grey, fitted);
  // Among so many ids, only a marker that is wholly in view is safe.
  std::erase_if(seen, [&](const Sighting& one) {
    return listed.markers.contains(one.marker) || one.visible < 0.95;
  });
  return seen;
}

}  // namespace umpire::vision
