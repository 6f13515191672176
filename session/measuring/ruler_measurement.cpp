#include "session/measuring/ruler_measurement.h"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/camera.h"
#include "rules/table/gap_bound.h"
#include "rules/vocabulary/lengths.h"
#include "vision/stills/evidence_picture.h"

namespace umpire::session {
namespace {

// Of a spot on the ground that is known only from the picture.
Millimetres BoundFromPicture(const RulerScene& scene, TablePoint point) {
  if (!scene.picture) return {};
  const Game& game = scene.now.game;
  const Picture& picture = *scene.picture;
  std::optional<Millimetres> span;
  if (picture.camera) span = calibration::PixelSpan(*picture.camera, point);
  return span.value_or(game.table.width / std::max(picture.colour.cols, 1)) +
         game.table.anchor_error * 2;
}

Millimetres GapToBorder(const Feature& feature, TablePoint point) {
  Game border;
  Feature& line = border.terrain.emplace_back(Feature{.points = feature.points, .is_line = true});
  if (!feature.is_line) line.points.push_back(feature.points.front());
  return GapBetween(border, FeatureId{}, point).length;
}

// Adds an end's outlines to the evidence, and returns the height at which it is seen.
Millimetres AddShapes(const Game& game, const RulerEnd& end, TablePoint tip, vision::ShapeRole role,
                      vision::Evidence& evidence) {
  if (const auto* id = std::get_if<FeatureId>(&end.thing)) {
    const Feature& feature = game.terrain[*id];
    evidence.shapes.push_back({feature.points, feature.height, role, !feature.is_line});
    evidence.notes.push_back(feature.name + " is taken to lie exactly as it was traced.");
    return feature.height;
  }
  const auto* at = std::get_if<UnitAt>(&end.thing);
  if (at == nullptr) return GroundHeight(game.terrain, tip);
  const auto top_of = [&](const PlacedBase& placed) {
    return GroundHeight(game.terrain, placed.pose.at) +
           game.units[at->unit].bases[placed.base].height;
  };
  for (const PlacedBase& placed : at->poses) {
    const Outline outline = OutlineOf(game.units[at->unit].bases[placed.base], placed.pose);
    evidence.shapes.push_back({outline, top_of(placed), role, true, placed.assumed});
  }
  const auto from_tip = [&](const PlacedBase& placed) { return Distance(placed.pose.at, tip); };
  return top_of(std::ranges::min(at->poses, {}, from_tip));
}

Measurable WithoutAssumedBases(Measurable thing) {
  if (auto* at = std::get_if<UnitAt>(&thing);
      at != nullptr && !std::ranges::all_of(at->poses, &PlacedBase::assumed)) {
    std::erase_if(at->poses, [](const PlacedBase& placed) { return placed.assumed; });
  }
  return thing;
}

RulerEnd EndOnUnit(const RulerScene& scene, UnitId unit) {
  UnitAt at{unit, scene.now.state.units[unit].poses};
  // A ruling keeps the bound on its gaps, from which that on its place is worked back.
  const Ruling* placing = scene.now.LastPlacing(unit);
  const Millimetres judged = placing != nullptr ? placing->plus_minus.value_or(0_mm) : 0_mm;
  const Millimetres judged_place = judged * (1_mm / GapBound(1_mm, 1_mm));
  Millimetres bound;
  for (PlacedBase& placed : at.poses) {
    const auto seen = scene.seen.find({unit, placed.base});
    if (seen != scene.seen.end()) placed = {placed.base, seen->second.pose};
    bound = std::max(bound, seen != scene.seen.end() ? seen->second.plus_minus : judged_place);
  }
  return {at, scene.now.game.units[unit].name, bound};
}

std::optional<RulerEnd> EndWithin(const RulerScene& scene, TablePoint point, Millimetres reach) {
  const Game& game = scene.now.game;
  if (const auto unit = scene.now.UnitNear(point, reach)) return EndOnUnit(scene, *unit);
  for (const EntryPoint& entry : game.entry_points) {
    if (!entry.at || Distance(*entry.at, point) > reach * 2) continue;
    return RulerEnd{*entry.at, entry.name,
                    entry.marker ? BoundFromPicture(scene, *entry.at) : 0_mm};
  }
  for (const FeatureId id : game.terrain.Ids()) {
    if (GapToBorder(game.terrain[id], point) <= reach) return RulerEnd{id, game.terrain[id].name};
  }
  return std::nullopt;
}

RulerEnd EndAt(const RulerScene& scene, const RulerPin& pin) {
  const auto& units = scene.now.state.units;
  if (pin.unit && pin.unit->index < units.size() && !units[*pin.unit].poses.empty()) {
    return EndOnUnit(scene, *pin.unit);
  }
  if (auto end = pin.reach ? EndWithin(scene, pin.at, *pin.reach) : std::nullopt) return *end;
  return {pin.at, FormatPoint(pin.at, scene.now.game.display),
          pin.pixel + BoundFromPicture(scene, pin.at)};
}

vision::Evidence EvidenceBetween(const Game& game, const RulerEnd& from, const RulerEnd& to,
                                 std::optional<Millimetres> typed_limit) {
  const Millimetres limit = typed_limit.value_or(CriticalDistance(game));
  const Gap gap = GapBetween(game, from.thing, to.thing);
  vision::Evidence evidence{.from_name = from.name,
                            .to_name = to.name,
                            .length = gap.length,
                            .plus_minus = GapBound(from.plus_minus, to.plus_minus),
                            .display = game.display};
  evidence.from = {gap.span.from,
                   AddShapes(game, from, gap.span.from, vision::ShapeRole::kFrom, evidence)};
  evidence.to = {gap.span.to, AddShapes(game, to, gap.span.to, vision::ShapeRole::kTo, evidence)};
  vision::Within within = vision::IsWithin(gap.length, evidence.plus_minus, limit);
  const Millimetres seen =
      GapBetween(game, WithoutAssumedBases(from.thing), WithoutAssumedBases(to.thing)).length;
  if (vision::IsWithin(seen, evidence.plus_minus, limit) != within) {
    within = vision::Within::kClose;
    evidence.verdict = "Too close to call: it hangs on a base that was not seen";
  }
  if (game.rules.set && !typed_limit) {
    evidence.verdict.clear();
    return evidence;
  }
  const bool critical = limit == CriticalDistance(game);
  evidence.limit = {limit, critical ? SourceOfCriticalDistance(game) : "Typed in", within};
  return evidence;
}

}  // namespace

RulerView MeasureWithRuler(const RulerScene& scene, const RulerPins& pins) {
  RulerView ruler;
  for (const RulerPin& pin : pins.pins) ruler.ends.push_back(EndAt(scene, pin));
  const auto has_moved = [&](const RulerEnd& end) {
    const auto* at = std::get_if<UnitAt>(&end.thing);
    return at != nullptr && scene.now.state.units[at->unit].move;
  };
  ruler.forbidden = !scene.now.may_premeasure && std::ranges::none_of(ruler.ends, has_moved);
  if (ruler.forbidden || ruler.ends.size() != 2) return ruler;
  const vision::Evidence gap =
      EvidenceBetween(scene.now.game, ruler.ends[0], ruler.ends[1], pins.limit);
  ruler.gap = {.span = {gap.from.at, gap.to.at},
               .length = gap.length,
               .plus_minus = gap.plus_minus,
               .figure = gap.plus_minus == 0_mm
                             ? FormatLength(gap.length, gap.display)
                             : FormatMeasurement(gap.length, gap.plus_minus, gap.display),
               .close = gap.limit->within == vision::Within::kClose,
               .verdict = vision::VerdictOf(gap),
               .notes = gap.notes};
  return ruler;
}

std::optional<RulerEvidence> PrepareEvidence(const RulerScene& scene, const RulerPins& pins) {
  const RulerView ruler = MeasureWithRuler(scene, pins);
  if (!ruler.gap) return std::nullopt;
  const RulerEnd &from = ruler.ends[0], &to = ruler.ends[1];
  RulerEvidence kept{.evidence = EvidenceBetween(scene.now.game, from, to, pins.limit),
                     .caption = fmt::format("{} to {}: {}. {}", from.name, to.name,
                                            ruler.gap->figure, ruler.gap->verdict),
                     .table = scene.now.game.table,
                     .picture = scene.picture};
  kept.evidence.notes.push_back(fmt::format("Measured with the ruler at {}, after step {}.",
                                            FormatClock(scene.time), scene.now.Latest()));
  return kept;
}

cv::Mat DrawRulerEvidence(const RulerEvidence& kept) {
  const vision::Evidence& evidence = kept.evidence;
  const Table& table = kept.table;
  const std::shared_ptr<const Picture>& picture = kept.picture;
  if (picture && picture->camera) {
    return vision::DrawEvidence(evidence, picture->colour, *picture->camera);
  }
  constexpr int kClothPixels = 2400;
  const double per_mm = kClothPixels / std::max(table.width, table.depth).value;
  const cv::Mat squared = picture && picture->squared ? picture->colour
                                                      : cv::Mat(cvCeil(table.depth.value * per_mm),
                                                                cvCeil(table.width.value * per_mm),
                                                                CV_8UC3, cv::Scalar(52, 58, 48));
  return vision::DrawEvidence(evidence, squared, table);
}

}  // namespace umpire::session
