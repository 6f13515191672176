#include "vision/markers/uncalibrated_anchors.h"

#include <algorithm>
#include <cassert>
#include <set>

#include "vision/markers/outline_search.h"
#include "vision/markers/pyramid.h"

namespace umpire::vision {
namespace {

using calibration::MarkerDetection;

// Anchors that are too small to see at this width are of little use, and costly to look for.
constexpr int kFinestWidth = 2600;
constexpr std::size_t kAnchorsForACamera = 4;

std::size_t DistinctIds(const std::vector<MarkerDetection>& views) {
  std::set<MarkerId> ids;
  for (const MarkerDetection& view : views) ids.insert(view.marker);
  return ids.size();
}

UncalibratedAnchors TracedAnchors(const MarkerCatalogue& catalogue, const Pyramid& pyramid) {
  std::vector<MarkerDetection> plain;
  std::vector<MarkerDetection> mirrored;
  for (const int level : OutlineLevels(pyramid)) {
    const std::size_t found = std::max(DistinctIds(plain), DistinctIds(mirrored));
    if (found == catalogue.anchor_codes.size() / 4 ||
        (pyramid.LongerSide(level) > kFinestWidth && found != 1 && found != 2))
      break;
    const std::vector<DarkQuad> quads = DarkQuads(pyramid, level, catalogue.side);
    const CodeSets code_sets{catalogue.anchor_codes, catalogue.family};
    AddTracedMarkers(pyramid.Level(0), quads, code_sets, false, plain);
    AddTracedMarkers(pyramid.Level(0), quads, code_sets, true, mirrored);
  }
  const bool is_mirrored = DistinctIds(mirrored) > DistinctIds(plain);
  return {is_mirrored ? mirrored : plain, is_mirrored};
}

// In a film, OpenCV is asked only when there are anchors in view, but too few.
bool IsWorthAskingOpenCv(std::size_t found, int width, Effort effort) {
  if (effort == Effort::kThorough) return width <= kFinestWidth || found <= kAnchorsForACamera;
  return width <= kFinestWidth && found > 0 && found < kAnchorsForACamera;
}

}  // namespace

UncalibratedAnchors FindUncalibratedAnchors(const MarkerCatalogue& catalogue, const cv::Mat& grey,
                                            Effort effort) {
  if (grey.empty()) return {};
  assert(grey.type() == CV_8UC1);
  const Pyramid pyramid(grey, cv::Rect({}, grey.size()));
  UncalibratedAnchors anchors = TracedAnchors(catalogue, pyramid);
  // OpenCV reads nothing in a mirror, so one chance likeness there must not keep it from trying.
  if (anchors.mirrored && DistinctIds(anchors.views) == 1) anchors = {};
  for (const int level : OutlineLevels(pyramid)) {
    const std::size_t found = DistinctIds(anchors.views);
    if (anchors.mirrored || found == catalogue.anchor_codes.size() / 4 ||
        !IsWorthAskingOpenCv(found, pyramid.LongerSide(level), effort))
      break;
    AddOpenCvMarkers(catalogue, catalogue.anchor_codes, pyramid, level, anchors.views);
  }
  std::ranges::stable_sort(anchors.views, {}, &MarkerDetection::marker);
  return anchors;
}

}  // namespace umpire::vision
