#include "vision/markers/still_reading.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "vision/markers/marker_height.h"
#include "vision/markers/marker_search.h"
#include "vision/markers/outline_search.h"
#include "vision/markers/tilted_marker.h"
#include "vision/markers/uneven_ground.h"

namespace umpire::vision {
namespace {

using calibration::FittedCamera;
using calibration::FlatMarker;
using calibration::MarkerDetection;

std::optional<FlatMarker> AtStatedHeight(const MarkerCatalogue& catalogue,
                                         const FittedCamera& fitted, const MarkerDetection& view) {
  return BackProjectMarker(fitted.camera, view, catalogue.markers.at(view.marker).height);
}

// Adds the markers on the table that the search for rings left unread, and whose outlines show.
void AddOutlinedMarkers(const MarkerCatalogue& catalogue, const cv::Mat& grey,
                        const FittedCamera& fitted, std::vector<MarkerDetection>& views) {
  std::set<MarkerId> read;
  for (const MarkerDetection& view : views) read.insert(view.marker);
  if (read.size() == catalogue.markers.size()) return;
  const auto by_rings = static_cast<int>(views.size());
  const Pyramid pyramid(grey, cv::Rect({}, grey.size()));
  for (const int level : OutlineLevels(pyramid)) {
    const bool is_mirrored = fitted.camera.mirrored;
    AddTracedMarkers(grey, DarkQuads(pyramid, level, catalogue.side),
                     {catalogue.listed_codes, catalogue.family}, is_mirrored, views);
    if (!is_mirrored) AddOpenCvMarkers(catalogue, catalogue.listed_codes, pyramid, level, views);
  }
  const TableBox area = SearchedArea(catalogue, fitted);
  const auto lies_elsewhere = [&](const MarkerDetection& view) {
    constexpr double kMostSkew = 0.25;  // Of a marker that lies on a table, however it curls.
    const auto flat = AtStatedHeight(catalogue, fitted, view);
    return !flat || !area.Contains(flat->pose.at) ||
           std::hypot(flat->stretch, flat->shear) > kMostSkew;
  };
  views.erase(std::remove_if(views.begin() + by_rings, views.end(), lies_elsewhere), views.end());
  std::ranges::stable_sort(views, {}, &MarkerDetection::marker);
}

// The marker as it would be at its stated height and whatever size it looks, to point a player to.
std::optional<DoubtedMarker> Unplaced(const MarkerCatalogue& catalogue, const FittedCamera& fitted,
                                      const MarkerDetection& view, MarkerDoubt doubt) {
  const auto flat = AtStatedHeight(catalogue, fitted, view);
  const KnownMarker& marker = catalogue.markers.at(view.marker);
  // What is amiss with an anchor is for the camera's fit to say.
  if (!flat || marker.role == MarkerRole::kAnchor) return std::nullopt;
  return DoubtedMarker{
      doubt,
      {.marker = view.marker, .pose = flat->pose, .height = marker.height, .size = marker.size},
      flat->size};
}

bool Holds(const std::vector<Sighting>& sightings, MarkerId marker) {
  return std::ranges::count(sightings, marker, &Sighting::marker) > 0;
}

MarkerShape ShapeOf(const MarkerCatalogue& catalogue, const MarkerDetection& view,
                    const Sighting& seen) {
  return {view, seen.height - catalogue.markers.at(seen.marker).height, seen.is_at_a_brink};
}

// Sorts `still.sightings` into the trusted and the doubted.
void WeighSightings(const MarkerCatalogue& catalogue, const cv::Mat& grey,
                    const FittedCamera& fitted, const std::vector<MarkerDetection>& views,
                    StillReading& still) {
  std::vector<MarkerWithTiltFit> grounded;
  for (std::size_t i = 0; i < views.size(); ++i) {
    const Sighting& seen = still.sightings[i];
    if (std::ranges::count(still.sightings, seen.marker, &Sighting::marker) > 1) {
      still.doubted.push_back({MarkerDoubt::kSeenTwice, seen});
    } else if (catalogue.markers.at(seen.marker).role != MarkerRole::kAnchor) {
      const auto shape = ReadShape(catalogue, grey, fitted, seen);
      grounded.push_back({seen, shape ? shape->view : views[i]});
      still.shapes.push_back(shape.value_or(ShapeOf(catalogue, views[i], seen)));
    }
  }
  still.shows_uneven_ground = AllowForUnevenGround(catalogue, fitted, grounded);
  for (const auto& [seen, shape, doubt] : grounded) {
    *std::ranges::find(still.sightings, seen.marker, &Sighting::marker) = seen;
    if (doubt != MarkerDoubt::kOffItsLevel) still.trusted.push_back(seen);
    if (!doubt) continue;
    const Millimetres printed = catalogue.markers.at(seen.marker).PrintedSize(fitted);
    still.doubted.push_back(
        {*doubt, seen, printed / (1 - seen.lift / (fitted.camera.height - seen.height))});
  }
}

// Names each reading whose id is in doubt by the likeliest id that is not seen elsewhere.
void AddUnsureIds(const MarkerCatalogue& catalogue, const FittedCamera& fitted,
                  const MarkerSearch& search, StillReading& still) {
  for (auto [view, ids] : search.unsure) {
    const calibration::PixelPoint centre = view.centre;
    const auto covers = [&](const MarkerDetection& sure) { return IsTakenBy(sure, centre); };
    if (std::ranges::any_of(search.views, covers) || !SightingOf(catalogue, fitted, view)) continue;
    ids.insert(ids.begin(), view.marker);
    std::erase_if(ids, [&](MarkerId id) { return Holds(still.sightings, id); });
    if (ids.empty()) continue;
    view.marker = ids.front();
    if (const auto unplaced = Unplaced(catalogue, fitted, view, MarkerDoubt::kIdUnsure))
      still.doubted.push_back(*unplaced);
  }
}

double MedianOverexposure(std::vector<MarkerDetection> views) {
  if (views.empty()) return 1;
  const auto middle = views.begin() + static_cast<int>(views.size() / 2);
  std::ranges::nth_element(views, middle, {}, &MarkerDetection::overexposure);
  return middle->overexposure;
}

}  // namespace

std::optional<MarkerShape> ReadShape(const MarkerCatalogue& catalogue, const cv::Mat& grey,
                                     const FittedCamera& fitted, const Sighting& seen) {
  const auto view = ViewAt(catalogue, grey, fitted, seen.marker, seen.pose, seen.height,
                           WarpModel::kParallelogram);
  return view ? std::optional(ShapeOf(catalogue, *view, seen)) : std::nullopt;
}

StillReading ReadStill(const MarkerReader& reader, const cv::Mat& grey, const FittedCamera& fitted,
                       Effort effort) {
  const MarkerCatalogue& catalogue = reader.Catalogue();
  MarkerSearch search =
      SearchMarkers(catalogue, grey, fitted, cv::Rect({}, grey.size()), WarpModel::kSquare);
  if (effort == Effort::kThorough) AddOutlinedMarkers(catalogue, grey, fitted, search.views);

  StillReading still{.overexposure = MedianOverexposure(search.views)};
  std::vector<MarkerDetection> sighted;
  std::vector<MarkerDetection> of_another_size;
  for (MarkerDetection& view : search.views) {
    const auto sighting = SightingEvenIfTilted(catalogue, grey, fitted, view);
    if (sighting) still.sightings.push_back(*sighting);
    (sighting ? sighted : of_another_size).push_back(view);
  }
  WeighSightings(catalogue, grey, fitted, sighted, still);
  for (const MarkerDetection& view : of_another_size) {
    if (view.visible < 1 || Holds(still.sightings, view.marker)) continue;
    if (const auto unplaced = Unplaced(catalogue, fitted, view, MarkerDoubt::kWrongSize))
      still.doubted.push_back(*unplaced);
  }
  // In a film, whatever hides a marker will soon move.
  if (effort == Effort::kThorough) AddUnsureIds(catalogue, fitted, search, still);
  std::ranges::stable_sort(still.doubted, {},
                           [](const DoubtedMarker& marker) { return marker.seen.marker; });
  return still;
}

}  // namespace umpire::vision
