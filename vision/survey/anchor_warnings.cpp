#include "vision/survey/anchor_warnings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "rules/vocabulary/lengths.h"

namespace umpire::vision {
namespace {

using calibration::LaidAnchor;

// "Anchor 4 is" or "Anchors 4 and 6 are".
std::string AnchorsAre(const std::vector<MarkerId>& markers) {
  return fmt::format(fmt::runtime(markers.size() == 1 ? "Anchor {} is" : "Anchors {} are"),
                     ListMarkers(markers));
}

std::vector<MarkerId> UnseenAnchors(const TableModel& model, const std::set<MarkerId>& seen) {
  std::vector<MarkerId> unseen;
  for (const Anchor& anchor : AnchorsOf(model.table)) {
    if (!seen.contains(anchor.marker) && !anchor.is_optional) unseen.push_back(anchor.marker);
  }
  return unseen;
}

std::string_view CompassPoint(TableVector step) {
  constexpr std::array<std::string_view, 8> kPoints{"north", "north-east", "east", "south-east",
                                                    "south", "south-west", "west", "north-west"};
  const Degrees bearing = Bearing(FromRadians(std::atan2(step.x.value, step.y.value)));
  return kPoints[std::lround(bearing / 45_deg) % 8];
}

std::optional<SetupWarning> SwappedAnchors(const std::vector<LaidAnchor>& laid) {
  std::vector<MarkerId> markers;
  std::string where;
  for (const auto& [view, place] : laid) {
    if (!place || place->marker == view.marker) continue;
    markers.push_back(view.marker);
    where += fmt::format("{}{} lies where {} belongs", where.empty() ? "" : ", ", view.marker.value,
                         place->marker.value);
  }
  if (markers.empty()) return std::nullopt;
  return SetupWarning{
      SetupFault::kAnchorsSwapped,
      fmt::format("{} swapped: {}. This has been allowed for. Put each in its own place, to be "
                  "sure which edge is south.",
                  AnchorsAre(markers), where),
      markers};
}

std::optional<SetupWarning> MisplacedAnchor(const TableModel& model, const FoundCamera& found,
                                            const LaidAnchor& anchor, Pose pose) {
  const MarkerId marker = anchor.view.marker;
  const bool strayed = std::ranges::count(found.diagnosis.misplaced_anchors, marker) > 0;
  if (anchor.place && !strayed) return std::nullopt;
  const auto same_id = [&](const LaidAnchor& other) {
    return other.view.marker == marker && other.place;
  };
  // A second copy is told of with other markers that lie in two places.
  if (!anchor.place && std::ranges::any_of(found.anchors, same_id)) return std::nullopt;
  const std::vector<Anchor> stated = AnchorsOf(model.table);
  const TablePoint place =
      anchor.place.value_or(*std::ranges::find(stated, marker, &Anchor::marker)).pose.at;
  return SetupWarning{
      SetupFault::kAnchorOutOfPlace,
      fmt::format("Anchor {} is out of place by about {} to the {}, so it was left out. Put its "
                  "centre at {}.",
                  marker.value,
                  FormatLength({std::round(Distance(pose.at, place).value)}, model.display),
                  CompassPoint(pose.at - place), FormatPoint(place, model.display)),
      {marker}};
}

std::optional<SetupWarning> TurnedAnchor(const LaidAnchor& anchor, Pose pose) {
  constexpr Degrees kCrooked{5};
  if (!anchor.place) return std::nullopt;
  const Degrees turn = TurnBetween(anchor.place->pose.facing, pose.facing);
  if (Abs(turn) < kCrooked) return std::nullopt;
  const std::string_view way =
      Abs(turn) > 175_deg ? "" : (turn > 0_deg ? " clockwise" : " anticlockwise");
  const std::string remedy =
      anchor.place->pose.facing == 0_deg
          ? "Lay it with its arrow to the north and its marks on the table's edges"
          : fmt::format("Lay it facing {:.0f}°", anchor.place->pose.facing.value);
  return SetupWarning{SetupFault::kAnchorTurned,
                      fmt::format("Anchor {} is turned by {:.0f}°{}. {}.", anchor.view.marker.value,
                                  Abs(turn).value, way, remedy),
                      {anchor.view.marker}};
}

}  // namespace

std::string ListMarkers(const std::vector<MarkerId>& markers) {
  std::string list;
  for (std::size_t i = 0; i < markers.size(); ++i) {
    if (i > 0) list += i + 1 == markers.size() ? " and " : ", ";
    list += std::to_string(markers[i].value);
  }
  return list;
}

SurveyRefused TooFewAnchors(const TableModel& model,
                            const std::vector<calibration::MarkerDetection>& seen) {
  std::set<MarkerId> ids;
  for (const auto& view : seen) ids.insert(view.marker);
  const std::vector<MarkerId> found(ids.begin(), ids.end());
  const std::vector<MarkerId> unseen = UnseenAnchors(model, ids);
  if (found.empty()) {
    return SurveyRefused({SetupFault::kNoAnchors,
                          "no anchor can be seen. Lay the printed anchors at the table's corners "
                          "and edges, and take in the whole table, in focus."});
  }
  if (found.size() < 4) {
    return SurveyRefused(
        {SetupFault::kAnchorsUnseen,
         fmt::format("only {} {} can be seen, and four that are well spread are needed. Uncover {} "
                     "{}, or move the camera to take in the whole table.",
                     found.size() == 1 ? "anchor" : "anchors", ListMarkers(found),
                     unseen.size() == 1 ? "anchor" : "some of anchors", ListMarkers(unseen)),
         unseen});
  }
  return SurveyRefused(
      {SetupFault::kAnchorsMisfit,
       fmt::format("anchors {} can be seen, but no four of them are well spread and where the game "
                   "puts them. Check that each is in its own place, that the whole table is in "
                   "view, and the table's size.",
                   ListMarkers(found)),
       found});
}

std::vector<SetupWarning> AnchorWarnings(const TableModel& model, const FoundCamera& found) {
  std::vector<SetupWarning> warnings;
  const auto add = [&](std::optional<SetupWarning> warning) {
    if (warning) warnings.push_back(std::move(*warning));
  };
  add(SwappedAnchors(found.anchors));
  std::set<MarkerId> seen;
  for (const LaidAnchor& anchor : found.anchors) {
    seen.insert(anchor.view.marker);
    const auto flat = BackProjectMarker(found.diagnosis.fit.fitted.camera, anchor.view,
                                        calibration::kCardThickness);
    if (!flat) continue;
    add(MisplacedAnchor(model, found, anchor, flat->pose));
    add(TurnedAnchor(anchor, flat->pose));
  }
  if (const auto scatter = found.diagnosis.anchor_scatter) {
    warnings.push_back(
        {SetupFault::kAnchorOutOfPlace,
         fmt::format("The anchors miss their places by about {} each, and no one mistake explains "
                     "it, so every bound is wider. Lay them again, and check that the table is "
                     "flat and square, and that the picture has not been warped.",
                     FormatLength(*scatter, model.display))});
  }
  if (const auto unseen = UnseenAnchors(model, seen); !unseen.empty()) {
    warnings.push_back(
        {SetupFault::kAnchorsUnseen,
         fmt::format("{} not in view. The others are enough, but places are more exact with all of "
                     "them.",
                     AnchorsAre(unseen)),
         unseen});
  }
  return warnings;
}

}  // namespace umpire::vision
