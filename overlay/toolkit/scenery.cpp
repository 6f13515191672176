#include "overlay/toolkit/scenery.h"

#include <algorithm>

namespace umpire::overlay {
namespace {

Going WorstGoing(const Feature& feature) {
  if (!feature.going) return Going::kGood;
  Going worst = feature.going->others;
  for (const auto& [type, going] : feature.going->by_type) worst = std::max(worst, going);
  return worst;
}

LabelLook SceneryLook(Colour ink, bool over_picture) {
  return {.ink = ink, .fill = Faded(colour::kBackground, over_picture ? 0.55F : 0.25F)};
}

// Names go at the top of an area, where they are least in the way of units.
void NameArea(const TableCanvas& canvas, const Outline& outline, std::string_view name,
              LabelLook look) {
  look.pivot = {0.5F, 0};
  look.shift = {0, Px(8)};
  const auto down = [&](TablePoint point) { return canvas.ToScreen(point).y; };
  const ImVec2 top(canvas.ToScreen(MiddleOf(outline)).x, down(std::ranges::min(outline, {}, down)));
  canvas.Label(canvas.ToTable(top), name, look);
}

void DrawEntryPoint(const TableCanvas& canvas, const Game& game, const EntryPoint& entry) {
  const Edge edge = NearestEdge(game.table, *entry.at);
  const Pose inwards{*entry.at, InwardFacing(edge)};
  const Colour ink = entry.side ? ColourOf(game, *entry.side) : colour::kNeutral;
  const Millimetres size = canvas.LengthOf(9);
  const auto at = [&](double right, double forward) {
    return canvas.ToScreen(ToTable(inwards, {size * right, size * forward}));
  };
  canvas.List().AddTriangleFilled(at(0, 0), at(1, -1.4), at(-1, -1.4), ink);
  const TableVector in = canvas.AsSeen(ToTable(inwards, {0_mm, 1_mm}) - inwards.at);
  const bool across = Abs(in.y) > Abs(in.x);
  // Beside the arrow and off the table where there is room, else just inside the edge.
  LabelLook look{.ink = ink, .fill = Faded(colour::kBackground, across ? 0 : 0.55F)};
  look.pivot = {in.x < -0.5_mm ? 1.F : 0.F, in.y > 0.5_mm ? 0.F : 1.F};
  look.shift = across ? ImVec2(Px(8), 0) : ImVec2(0, -Px(10));
  canvas.Label(*entry.at, entry.name, look);
}

}  // namespace

TablePoint MiddleOf(const Outline& outline) {
  if (outline.empty()) return {};
  const auto [west, east] = std::ranges::minmax(outline, {}, &TablePoint::x);
  const auto [south, north] = std::ranges::minmax(outline, {}, &TablePoint::y);
  return {(west.x + east.x) / 2, (south.y + north.y) / 2};
}

void DrawFeature(const TableCanvas& canvas, const Feature& feature, bool over_picture) {
  if (feature.points.empty()) return;
  const Colour tint = Opaque(session::ColourOf(feature));
  if (feature.is_line) {
    canvas.Path(feature.points, {tint, over_picture ? 2.F : 4.F});
    LabelLook look = SceneryLook(tint, over_picture);
    look.pivot = {0.5F, 1.2F};
    return canvas.Label(feature.points[(feature.points.size() - 1) / 2], feature.name, look);
  }
  if (!over_picture) canvas.Fill(feature.points, Faded(tint, 0.24F));
  if (!over_picture && WorstGoing(feature) != Going::kGood) {
    canvas.Hatch({{.outline = feature.points}}, Faded(tint, 0.25F));
  }
  canvas.Stroke(feature.points, {Faded(tint, 0.85F), 1.5F});
  NameArea(canvas, feature.points, feature.name, SceneryLook(tint, over_picture));
}

void DrawMark(const TableCanvas& canvas, const Game& game, const sets::TableMark& mark) {
  using Kind = sets::TableMark::Kind;
  const Colour ink = Opaque(session::ColourOf(game, mark));
  if (mark.IsLine()) {
    canvas.Path(mark.points,
                {ink, mark.kind == Kind::kBrokenLink ? 3.F : 1.5F, mark.kind == Kind::kBrokenLink});
  } else {
    if (mark.kind != Kind::kRing) canvas.Fill(mark.points, Faded(ink, 0.1F));
    canvas.Stroke(mark.points, {ink, mark.kind == Kind::kKeepOut ? 1.F : 1.5F,
                                mark.kind == Kind::kZone || mark.kind == Kind::kKeepOut});
  }
  if (mark.label.empty()) return;
  if (mark.kind == Kind::kZone)
    return canvas.Label(MiddleOf(mark.points), mark.label, {.ink = ink});
  if (mark.kind != Kind::kRing) return NameArea(canvas, mark.points, mark.label, {.ink = ink});
  const TablePoint middle{game.table.width / 2, game.table.depth / 2};
  canvas.Label(
      std::ranges::min(mark.points, {}, [&](TablePoint at) { return Distance(at, middle); }),
      mark.label, {.ink = ink});
}

void DrawScenery(const TableCanvas& canvas, const Game& game, bool over_picture) {
  const Table& table = game.table;
  canvas.Stroke(Outline{{}, {table.width, 0_mm}, {table.width, table.depth}, {0_mm, table.depth}},
                {colour::kLine, 1.5F});
  for (const Feature& feature : game.terrain) DrawFeature(canvas, feature, over_picture);
  for (const Outline& parking : table.parking) {
    if (parking.empty()) continue;
    canvas.Fill(parking, Faded(colour::kBackground, 0.4F));
    canvas.Stroke(parking, {colour::kMuted, 1, true});
    NameArea(canvas, parking, "Parking", SceneryLook(colour::kMuted, over_picture));
  }
  for (const Neutral& neutral : game.neutrals) {
    if (neutral.sector.empty()) continue;
    canvas.Fill(neutral.sector, Faded(colour::kNeutral, 0.1F));
    canvas.Stroke(neutral.sector, {colour::kNeutral, 1.5F, true});
    NameArea(canvas, neutral.sector, neutral.name, SceneryLook(colour::kNeutral, over_picture));
  }
  for (const EntryPoint& entry : game.entry_points) {
    if (entry.at) DrawEntryPoint(canvas, game, entry);
  }
}

}  // namespace umpire::overlay
