#include "vision/survey/marker_warnings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "rules/vocabulary/lengths.h"
#include "vision/survey/anchor_warnings.h"

namespace umpire::vision {
namespace {

// Paper that is a little too bright costs no marker. But large markers burn out least, so when they
// are nearly all that can be read, they understate the exposure.
bool IsExposureToBlame(const StillReading& still, const std::vector<MarkerId>& missing) {
  return !missing.empty() &&
         still.overexposure > (missing.size() > still.trusted.size() ? 1.1 : 1.4);
}

std::string WholePoint(const TableModel& model, const DoubtedMarker& marker) {
  const TablePoint at = marker.seen.pose.at;
  return FormatPoint({{std::round(at.x.value)}, {std::round(at.y.value)}}, model.display);
}

std::string RoughHeight(const TableModel& model, Millimetres height) {
  return FormatLength({5 * std::round(Abs(height).value / 5)}, model.display);
}

// Marker sizes are in millimetres whatever the display, as the printed kit gives them.
std::string SizeAsSeen(const DoubtedMarker& marker) {
  return fmt::format("about {:.1f} mm across, where the game says {:g} mm",
                     marker.apparent_size.value, marker.seen.size.value);
}

std::vector<DoubtedMarker> WithDoubt(const StillReading& still, MarkerDoubt doubt) {
  std::vector<DoubtedMarker> markers = still.doubted;
  std::erase_if(markers, [&](const DoubtedMarker& marker) { return marker.doubt != doubt; });
  return markers;
}

std::vector<MarkerId> IdsOf(const std::vector<DoubtedMarker>& markers) {
  std::vector<MarkerId> ids;
  ids.reserve(markers.size());
  for (const DoubtedMarker& marker : markers) ids.push_back(marker.seen.marker);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

// "Marker 21 (Hussars) near (300, 200) mm", or "Markers 21, 22 and 30".
std::string SubjectOf(const TableModel& model, const std::vector<DoubtedMarker>& markers) {
  const std::vector<MarkerId> ids = IdsOf(markers);
  if (ids.size() > 1) return "Markers " + ListMarkers(ids);
  return fmt::format("{} near {}", DescribeMarker(model, ids[0]), WholePoint(model, markers[0]));
}

void WarnOfCopies(const TableModel& model, const std::vector<DoubtedMarker>& copies,
                  std::vector<SetupWarning>& warnings) {
  for (const MarkerId id : IdsOf(copies)) {
    const auto first =
        std::ranges::find(copies, id, [](const DoubtedMarker& copy) { return copy.seen.marker; });
    warnings.push_back(
        {SetupFault::kMarkerTwice,
         fmt::format("{} is seen in two places, near {} and {}. Take the spare copy out of view, "
                     "or give it an id of its own.",
                     DescribeMarker(model, id), WholePoint(model, first[0]),
                     WholePoint(model, first[1])),
         {id}});
  }
}

SetupWarning OffItsLevel(const TableModel& model, const DoubtedMarker& marker) {
  return {SetupFault::kMarkerOffItsLevel,
          fmt::format("{} looks about {} {} than the ground there, so it was left out. Put it "
                      "down, or check the hills' outlines and heights. If it lies flat, it is {}.",
                      SubjectOf(model, {marker}), RoughHeight(model, marker.seen.lift),
                      marker.seen.lift > 0_mm ? "higher" : "lower", SizeAsSeen(marker)),
          {marker.seen.marker}};
}

SetupWarning OfWrongSize(const TableModel& model, const DoubtedMarker& marker) {
  return {SetupFault::kMarkerOffItsSize,
          fmt::format("{} looks {}, so it was left out. Check its size, and how high above the "
                      "table it is.",
                      SubjectOf(model, {marker}), SizeAsSeen(marker)),
          {marker.seen.marker}};
}

SetupWarning OfUnsureIds(const TableModel& model, const std::vector<DoubtedMarker>& markers) {
  const bool is_one = IdsOf(markers).size() == 1;
  return {SetupFault::kMarkerInDoubt,
          fmt::format("{} {} left out: too much of {} is hidden or burnt out to be sure which "
                      "marker it is. Move whatever covers it, or take the picture from elsewhere.",
                      SubjectOf(model, markers), is_one ? "was" : "were", is_one ? "it" : "each"),
          IdsOf(markers)};
}

SetupWarning OfUnevenGround(const TableModel& model, const std::vector<DoubtedMarker>& markers) {
  const DoubtedMarker& highest = *std::ranges::max_element(
      markers, {}, [](const DoubtedMarker& marker) { return marker.seen.height; });
  return {SetupFault::kUnevenGround,
          fmt::format("{} {} on ground that is higher than the game says, up to about {} near {}. "
                      "This is allowed for. A second view from elsewhere makes it more exact.",
                      SubjectOf(model, markers), markers.size() == 1 ? "stands" : "stand",
                      RoughHeight(model, highest.seen.height), WholePoint(model, highest)),
          IdsOf(markers)};
}

SetupWarning OfSlightlyWrongSizes(const TableModel& model,
                                  const std::vector<DoubtedMarker>& markers) {
  const std::string text =
      markers.size() == 1
          ? fmt::format(
                "{} looks {}. It is placed, with a wider bound. Check its size and height, or "
                "trace the hill that it is on.",
                SubjectOf(model, markers), SizeAsSeen(markers[0]))
          : fmt::format(
                "{} look a little larger or smaller than the game says. They are placed, "
                "with wider bounds. Check their sizes and heights, or trace the hills that they "
                "are on.",
                SubjectOf(model, markers));
  return {SetupFault::kMarkerOffItsSize, text, IdsOf(markers)};
}

}  // namespace

std::string DescribeMarker(const TableModel& model, MarkerId marker) {
  return fmt::format("Marker {} ({})", marker.value, NameOfMarker(model, marker));
}

std::vector<SetupWarning> MarkerWarnings(const TableModel& model, const StillReading& still,
                                         const std::vector<MarkerId>& missing) {
  std::vector<SetupWarning> warnings;
  if (IsExposureToBlame(still, missing)) {
    warnings.push_back({SetupFault::kOverexposed,
                        "The picture is overexposed: the markers' white paper is burnt out, so "
                        "some of them may not be read. Lower the camera's exposure, or use a "
                        "paler cloth, until the paper no longer glares."});
  }
  WarnOfCopies(model, WithDoubt(still, MarkerDoubt::kSeenTwice), warnings);
  for (const DoubtedMarker& marker : WithDoubt(still, MarkerDoubt::kOffItsLevel))
    warnings.push_back(OffItsLevel(model, marker));
  for (const DoubtedMarker& marker : WithDoubt(still, MarkerDoubt::kWrongSize))
    warnings.push_back(OfWrongSize(model, marker));
  const auto warn_of_all = [&](MarkerDoubt doubt, const auto& warning) {
    const std::vector<DoubtedMarker> markers = WithDoubt(still, doubt);
    if (!markers.empty()) warnings.push_back(warning(model, markers));
  };
  warn_of_all(MarkerDoubt::kIdUnsure, OfUnsureIds);
  warn_of_all(MarkerDoubt::kOnUnevenGround, OfUnevenGround);
  warn_of_all(MarkerDoubt::kSlightlyOffSize, OfSlightlyWrongSizes);
  return warnings;
}

}  // namespace umpire::vision
