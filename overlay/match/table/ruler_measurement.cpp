#include "overlay/match/table/ruler_measurement.h"

#include <algorithm>

#include "calibration/camera.h"
#include "rules/vocabulary/lengths.h"
#include "vision/stills/dispute.h"

namespace umpire::overlay {
namespace {

// Of a spot on the ground that is known only from the picture.
Millimetres PictureDoubt(const Game& game, const session::SessionView& view, TablePoint point) {
  if (!view.picture) return {};
  const session::Picture& picture = *view.picture;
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
  Millimetres height, nearest{1e9};
  for (const PlacedBase& placed : at->poses) {
    const Base& base = game.units[at->unit].bases[placed.base];
    const Millimetres top = GroundHeight(game.terrain, placed.pose.at) + base.height;
    evidence.shapes.push_back({OutlineOf(base, placed.pose), top, role, true, placed.assumed});
    if (Distance(placed.pose.at, tip) < nearest) height = top;
    nearest = std::min(nearest, Distance(placed.pose.at, tip));
  }
  return height;
}

Measurable WithoutAssumedBases(Measurable thing) {
  if (auto* at = std::get_if<UnitAt>(&thing);
      at != nullptr && !std::ranges::all_of(at->poses, &PlacedBase::assumed)) {
    std::erase_if(at->poses, [](const PlacedBase& placed) { return placed.assumed; });
  }
  return thing;
}

}  // namespace

RulerEnd EndOnUnit(const Situation& now, const session::SessionView& view, UnitId unit) {
  UnitAt at{unit, now.state.units[unit].poses};
  const Ruling* placing = now.LastPlacing(unit);
  const Millimetres judged = placing != nullptr ? placing->plus_minus.value_or(0_mm) : 0_mm;
  Millimetres bound;
  for (PlacedBase& placed : at.poses) {
    const auto seen = view.seen.find({unit, placed.base});
    if (seen != view.seen.end()) placed = {placed.base, seen->second.pose};
    bound = std::max(bound, seen != view.seen.end() ? seen->second.plus_minus : judged);
  }
  return {at, now.game.units[unit].name, bound};
}

RulerEnd SnapEnd(const Situation& now, const session::SessionView& view, TablePoint point,
                 Millimetres reach, Millimetres pixel) {
  const Game& game = now.game;
  if (const std::optional<UnitId> unit = now.UnitNear(point, reach)) {
    return EndOnUnit(now, view, *unit);
  }
  for (const EntryPoint& entry : game.entry_points) {
    if (!entry.at || Distance(*entry.at, point) > reach * 2) continue;
    return {*entry.at, entry.name, entry.marker ? PictureDoubt(game, view, *entry.at) : 0_mm};
  }
  for (const FeatureId id : game.terrain.Ids()) {
    if (GapToBorder(game.terrain[id], point) <= reach) return {id, game.terrain[id].name};
  }
  return {point, FormatPoint(point, game.display), pixel + PictureDoubt(game, view, point)};
}

vision::Evidence ReadRuler(const Game& game, const RulerEnd& from, const RulerEnd& to,
                           Millimetres limit) {
  const Gap gap = GapBetween(game, from.thing, to.thing);
  vision::Evidence evidence{.from_name = from.name,
                            .to_name = to.name,
                            .length = gap.length,
                            .plus_minus = from.plus_minus + to.plus_minus,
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
  const bool critical = limit == CriticalDistance(game);
  evidence.limit = {limit, critical ? SourceOfCriticalDistance(game) : "Typed in", within};
  return evidence;
}

cv::Mat DrawReading(const vision::Evidence& evidence, const Table& table,
                    const std::shared_ptr<const session::Picture>& picture) {
  if (picture && picture->camera) {
    return vision::DrawEvidence(evidence, picture->colour, *picture->camera);
  }
  constexpr int kClothPixels = 2400;
  const double per_mm = kClothPixels / std::max(table.width, table.depth).value;
  const cv::Mat squared = picture && picture->squared ? picture->colour
                                                      : cv::Mat(cvCeil(table.depth.value * per_mm),
                                                                cvCeil(table.width.value * per_mm),
                                                                CV_8UC3, cv::Scalar(52, 58, 48));
  return vision::DrawEvidence(evidence, squared, [&](vision::Spot spot) {
    return calibration::PixelPoint{spot.at.x / table.width * squared.cols - 0.5,
                                   (1 - spot.at.y / table.depth) * squared.rows - 0.5};
  });
}

}  // namespace umpire::overlay
