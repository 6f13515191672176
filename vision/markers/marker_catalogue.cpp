#include "vision/markers/marker_catalogue.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "calibration/marker_detection.h"

namespace umpire::vision {
namespace {

std::map<MarkerId, KnownMarker> MarkersOf(const TableModel& model) {
  std::map<MarkerId, KnownMarker> markers;
  for (const Anchor& anchor : AnchorsOf(model.table)) {
    markers[anchor.marker] = {MarkerRole::kAnchor, anchor.size, calibration::kCardThickness};
  }
  const KnownMarker card{MarkerRole::kCard, model.token_size, calibration::kCardThickness};
  for (const TableEntry& entry : model.entry_points) {
    if (entry.marker) markers[*entry.marker] = card;
  }
  for (const Token& token : model.tokens) markers[token.marker] = card;
  for (const TableUnit& unit : model.units) {
    for (const Base& base : unit.bases) {
      // A marker printed straight on a card is as high as any other card's.
      const Millimetres height = std::max(base.height, calibration::kCardThickness);
      for (const BaseMarker& marker : base.markers) {
        markers[marker.id] = {MarkerRole::kBase, base.marker_size.value_or(model.marker_size),
                              height, marker.at};
      }
    }
  }
  return markers;
}

}  // namespace

MarkerCatalogue::MarkerCatalogue(const TableModel& model)
    : marker_family(model.marker_family),
      family(AllCodes(marker_family)),
      markers(MarkersOf(model)),
      levels{0_mm},
      side(family.front().cells.side) {
  ground.table = model.table;
  for (const Feature& feature : model.terrain) {
    if (feature.is_line || feature.height <= 0_mm) continue;
    ground.terrain.push_back(feature);
    if (std::ranges::count(levels, feature.height) == 0) levels.push_back(feature.height);
  }

  constexpr double kSameSize = 1.05;
  std::set<Millimetres> sizes;
  for (const auto& [id, marker] : markers) sizes.insert(marker.size);
  for (const Millimetres size : sizes) {
    if (classes.empty() || size > classes.back().size * kSameSize) classes.push_back({size});
  }
  for (const Code& code : family) {
    const auto listed = markers.find(code.marker);
    if (listed == markers.end()) continue;
    SizeClass& size_class =
        *std::prev(std::ranges::upper_bound(classes, listed->second.size, {}, &SizeClass::size));
    size_class.codes.push_back(code);
    for (const Millimetres level : levels) size_class.heights.insert(level + listed->second.height);
    listed_codes.push_back(code);
    if (listed->second.role == MarkerRole::kAnchor) anchor_codes.push_back(code);
  }
}

}  // namespace umpire::vision
