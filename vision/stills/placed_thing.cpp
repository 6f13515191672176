#include "vision/stills/placed_thing.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "rules/table/arrangement.h"
#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"
#include "rules/vocabulary/overloaded.h"

namespace umpire::vision {
namespace {

// Where base `to` stands if it keeps the unit's arrangement with base `from`, all touching.
Pose PoseInArrangement(const TableUnit& unit, std::size_t from, Pose pose, std::size_t to) {
  std::vector<std::size_t> all(unit.bases.size());
  std::iota(all.begin(), all.end(), 0);
  const UnitPoses arranged = InArrangement(unit.arrangement, unit.bases, all, {});
  return MoveRigidlyWith(arranged[to].pose, arranged[from].pose, pose);
}

[[noreturn]] void RefuseUnseenUnit(const TableUnit& unit) {
  std::string markers;
  for (const Base& base : unit.bases) {
    for (const BaseMarker& marker : base.markers) {
      markers += fmt::format("{}{}", markers.empty() ? "" : ", ", marker.id.value);
    }
  }
  if (markers.empty()) {
    throw InputError(fmt::format(
        "{} has no marker, so it cannot be found. Give its base one, or measure to a typed point.",
        unit.name));
  }
  throw InputError(fmt::format(
      "{} was not found: marker {} could not be read. Make sure that nothing covers the marker or "
      "its white margin, and take another photo.",
      unit.name, markers));
}

PlacedThing PlaceUnit(const TableModel& model, const Survey& survey, UnitId id) {
  const TableUnit& unit = model.units[id];
  std::vector<LocatedBase> seen;
  for (const LocatedBase& base : survey.bases) {
    if (base.base.unit == id) seen.push_back(base);
  }
  if (seen.empty()) RefuseUnseenUnit(unit);
  PlacedThing thing{unit.name};
  for (std::size_t i = 0; i < unit.bases.size(); ++i) {
    const LocatedBase& nearest = *std::ranges::min_element(seen, {}, [&](const LocatedBase& base) {
      return std::max(i, base.base.base) - std::min(i, base.base.base);
    });
    const PlacedBase placed{i, PoseInArrangement(unit, nearest.base.base, nearest.place.pose, i),
                            nearest.base.base != i};
    thing.parts.push_back(
        {.ground = UnitAt{id, {placed}},
         .shape = {.points = OutlineOf(unit.bases[i], placed.pose),
                   .height = placed.assumed ? GroundHeight(model.terrain, placed.pose.at) +
                                                  unit.bases[i].height
                                            : nearest.place.seen.height,
                   .assumed = placed.assumed},
         .plus_minus = nearest.place.plus_minus,
         .place = placed.assumed ? std::nullopt : std::optional(nearest.place)});
  }
  if (seen.size() < unit.bases.size()) {
    thing.warnings.push_back(
        fmt::format("Only {} of the {} bases of {} could be read. The rest, drawn dashed, are "
                    "taken to stand in {}.",
                    seen.size(), unit.bases.size(), unit.name, NameOf(unit.arrangement)));
  }
  return thing;
}

ThingPart PointPart(const TableModel& model, TablePoint point) {
  return {.ground = point,
          .shape = {.points = {point}, .height = GroundHeight(model.terrain, point)}};
}

PlacedThing PlaceEntry(const TableModel& model, const Survey& survey, EntryId id) {
  const TableEntry& entry = model.entry_points[id];
  const auto found = std::ranges::find(survey.entry_points, id, &LocatedEntry::entry);
  if (found == survey.entry_points.end()) {
    throw InputError(
        fmt::format("{} was not found: its card, marker {}, could not be read. Lay the card flat "
                    "by the table's "
                    "edge with nothing on it, and take another photo.",
                    entry.name, entry.marker.value_or(MarkerId{}).value));
  }
  ThingPart part = PointPart(model, found->at);
  if (found->card) {
    part.plus_minus = found->card->plus_minus;
    part.shape.points.push_back(found->card->pose.at);
    part.shape.closed = false;
  }
  return {entry.name, {part}};
}

}  // namespace

PlacedThing PlaceThing(const TableModel& model, const Survey& survey, const MeasureTarget& thing) {
  return std::visit(Overloaded{[&](UnitId id) { return PlaceUnit(model, survey, id); },
                               [&](EntryId id) { return PlaceEntry(model, survey, id); },
                               [&](FeatureId id) {
                                 const Feature& feature = model.terrain[id];
                                 const EvidenceShape shape{.points = feature.points,
                                                           .height = feature.height,
                                                           .closed = !feature.is_line};
                                 return PlacedThing{feature.name, {{.ground = id, .shape = shape}}};
                               },
                               [&](TablePoint point) {
                                 return PlacedThing{FormatPoint(point, model.display),
                                                    {PointPart(model, point)}};
                               }},
                    thing);
}

void ShowThing(const PlacedThing& thing, ShapeRole role, Evidence& evidence) {
  for (const ThingPart& part : thing.parts) {
    evidence.shapes.push_back(part.shape);
    evidence.shapes.back().role = role;
  }
  evidence.notes.insert(evidence.notes.end(), thing.warnings.begin(), thing.warnings.end());
}

}  // namespace umpire::vision
