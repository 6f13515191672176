#include "session/setup/edit/table_edits.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "record/words.h"
#include "rules/geometry/clipping.h"
#include "rules/table/shapes.h"
#include "session/setup/edit/army_edits.h"
#include "session/setup/edit/list_edits.h"
#include "session/setup/edit/marker_allocation.h"
#include "session/setup/edit/side_edits.h"
#include "session/setup/game_checks.h"

namespace umpire::session {
namespace {

constexpr std::array kRoadNames{"South road", "East road", "North road", "West road"};

Millimetres EdgeLength(const Table& table, Edge edge) {
  return edge == Edge::kSouth || edge == Edge::kNorth ? table.width : table.depth;
}

}  // namespace

Game NewGame() {
  constexpr std::array kImpactMarkers{MarkerId{9}, MarkerId{19}};
  Game game = BareGame(1828.8_mm, 1219.2_mm);
  game.tokens.baton = MarkerId{8};
  for (Player& player : game.players) player.seat = FreeSeat(game, player.owner);
  for (const SideId side : game.sides.Ids()) {
    game.tokens.impacts.push_back({kImpactMarkers.at(side.index), side, 60_mm});
    game.entry_points[AddRoad(game, game.sides[side].edge, 0.5)].side = side;
    for (int i = 0; i < 3; ++i) AddUnit(game, side);
  }
  game.tab_error = TabErrorOfMounts(game).value();
  return game;
}

void SetDisplay(Game& game, DisplayUnit display) {
  const bool in_inches = display == DisplayUnit::kInches;
  const auto make_round = [&](Millimetres& length, Millimetres metric, double inches) {
    if (Abs(length - (in_inches ? metric : kInch * inches)) > 0.001_mm) return;
    length = in_inches ? kInch * inches : metric;
  };
  if (in_inches != (std::exchange(game.display, display) == DisplayUnit::kInches)) {
    const HouseRules usual;
    make_round(game.rules.deployment_reach, usual.deployment_reach, 12);
    make_round(game.rules.tolerance, usual.tolerance, 0.125);
    make_round(game.rules.tidy, usual.tidy, 0.375);
    for (ImpactToken& token : game.tokens.impacts) make_round(token.radius, 60_mm, 2.5);
  }
}

EdgePlace EdgePlaceOf(const Table& table, TablePoint point) {
  const Edge edge = NearestEdge(table, point);
  const Millimetres to_east = table.width - point.x, to_north = table.depth - point.y;
  const std::array along{point.x, point.y, to_east, to_north};
  const std::array in{point.y, to_east, to_north, point.x};
  const auto index = static_cast<std::size_t>(edge);
  return {edge, along.at(index) / EdgeLength(table, edge), in.at(index)};
}

TablePoint PointAt(const Table& table, EdgePlace place) {
  const Millimetres along = EdgeLength(table, place.edge) * place.along;
  const std::array<TablePoint, 4> points{{{along, place.in},
                                          {table.width - place.in, along},
                                          {table.width - along, table.depth - place.in},
                                          {place.in, table.depth - along}}};
  return SnapToTable(table, points.at(static_cast<std::size_t>(place.edge)));
}

TablePoint SnapToTable(const Table& table, TablePoint point) {
  const auto within = [](Millimetres length, Millimetres most) {
    if (length > most - 0.5_mm) return most;
    return length < 0.5_mm ? 0_mm : Millimetres{std::round(length.value)};
  };
  return {within(point.x, table.width), within(point.y, table.depth)};
}

Outline ShiftedOnTable(const Table& table, Outline outline, TableVector shift) {
  const auto allowed = [&](Millimetres wanted, Millimetres TablePoint::* axis, Millimetres side) {
    const auto [low, high] = std::ranges::minmax(outline, {}, axis);
    // An outline that already hangs over an edge may come in, but not go further out.
    return std::clamp(Millimetres{std::round(wanted.value)}, std::min(0_mm, -(low.*axis)),
                      std::max(0_mm, side - high.*axis));
  };
  shift = {allowed(shift.x, &TablePoint::x, table.width),
           allowed(shift.y, &TablePoint::y, table.depth)};
  for (TablePoint& point : outline) point = point + shift;
  return outline;
}

void ResizeTable(Game& game, record::Extent size) {
  const Table old = game.table;
  Table& table = game.table;
  table.width = size.width;
  table.depth = size.depth;
  for (EntryPoint& entry : game.entry_points) {
    if (entry.at) entry.at = PointAt(table, EdgePlaceOf(old, *entry.at));
  }
  if (!table.anchors.empty()) return;
  for (Player& player : game.players) {
    if (player.seat) player.seat = PointAt(table, EdgePlaceOf(old, *player.seat));
  }
  const auto stretch = [&](Outline& outline) {
    const auto scaled = [](Millimetres length, double by) {
      return Millimetres{std::round(length.value * by * 100) / 100};
    };
    for (TablePoint& point : outline) {
      point = {scaled(point.x, size.width / old.width), scaled(point.y, size.depth / old.depth)};
    }
  };
  for (Feature& feature : game.terrain) stretch(feature.points);
  for (Neutral& neutral : game.neutrals) stretch(neutral.sector);
  for (DeploymentArea& zone : game.zones) stretch(zone.outline);
  for (Objective& objective : game.objectives) {
    stretch(objective.outline);
    if (objective.at)
      objective.at = SnapToTable(table, {objective.at->x * (size.width / old.width),
                                         objective.at->y * (size.depth / old.depth)});
  }
  std::ranges::for_each(table.parking, stretch);
}

TablePoint SnapToEdge(const Table& table, TablePoint near) {
  EdgePlace place = EdgePlaceOf(table, SnapToTable(table, near));
  const double margin = 10_mm / EdgeLength(table, place.edge);
  return PointAt(table, {place.edge, std::clamp(place.along, margin, 1 - margin)});
}

EntryId AddRoad(Game& game, Edge edge, double along) {
  return game.entry_points.Add({.name = UniqueName(kRoadNames.at(static_cast<std::size_t>(edge)),
                                                   NamesOf(game.entry_points)),
                                .at = PointAt(game.table, {edge, along})});
}

EntryId AddEntryPoint(Game& game) {
  for (const double along : {0.5, 0.25, 0.75}) {
    for (const Edge edge : {Edge::kWest, Edge::kEast, Edge::kSouth, Edge::kNorth}) {
      const TablePoint place = PointAt(game.table, {edge, along});
      const auto is_there = [&](const EntryPoint& entry) {
        return entry.at && Distance(*entry.at, place) < 50_mm;
      };
      if (std::ranges::none_of(game.entry_points, is_there)) return AddRoad(game, edge, along);
    }
  }
  return AddRoad(game, Edge::kWest, 0.4);
}

void UseEntryCard(Game& game, EntryId entry, bool used, std::optional<TablePoint> card_seen_at) {
  EntryPoint& point = game.entry_points[entry];
  point.marker = used ? FindFreeMarker(game, kFirstCardMarker) : std::nullopt;
  if (point.marker) return point.at.reset();
  if (point.at) return;
  const Edge edge = point.side ? game.sides[*point.side].edge : Edge::kWest;
  point.at = SnapToEdge(game.table, card_seen_at.value_or(PointAt(game.table, {edge, 0.5})));
}

std::string WhyNotRemovable(const Game& game, EntryId entry) {
  for (const Neutral& neutral : game.neutrals) {
    if (neutral.road == entry) return record::Quoted(neutral.name) + " comes in by this road.";
  }
  if (!game.march.standard && std::ranges::count(game.march.routes, entry, &Route::to) > 0) {
    return "A route of this game's own march board ends here.";
  }
  if (!game.march.counters.empty() && game.entry_points.size() == 1) {
    return "The approach march needs somewhere to go.";
  }
  return "";
}

void RemoveEntryPoint(Game& game, EntryId entry) {
  EraseAt(game.entry_points, entry.index);
  for (Neutral& neutral : game.neutrals) AdjustIdAfterErase(neutral.road, entry);
  for (Unit& unit : game.units) {
    if (unit.arrives) AdjustIdAfterErase(unit.arrives->entry, entry);
  }
  std::erase_if(game.march.routes, [&](const Route& route) { return route.to == entry; });
  for (Route& route : game.march.routes) AdjustIdAfterErase(route.to, entry);
  for (Counter& counter : game.march.counters) AdjustIdAfterErase(counter.destination, entry);
}

Feature NewFeature(const Game& game, TerrainKind kind) {
  Feature feature = FeatureOfKind(kind);
  feature.name = NumberedName(feature.name, NamesOf(game.terrain));
  if (game.display == DisplayUnit::kInches) {
    feature.height = kInch * (std::round(feature.height / kInch * 2) / 2);
  }
  return feature;
}

Outline Simplified(const Outline& drawn, bool is_line, Millimetres precision) {
  std::vector<cv::Point2f> points, fewer;
  for (const TablePoint at : drawn) points.emplace_back(cv::Point2d(at.x.value, at.y.value));
  cv::approxPolyDP(points, fewer, precision.value, !is_line);
  Outline outline;
  for (const cv::Point2f point : fewer) outline.push_back({{point.x}, {point.y}});
  return outline;
}

Outline Widened(const Table& table, const Outline& line, Millimetres width) {
  using namespace geometry;
  std::vector<Chain> reaches;
  for (std::size_t i = 1; i < line.size(); ++i) {
    reaches.push_back(MinkowskiOutline(EdgeShape(ToVec(line[i - 1]), ToVec(line[i])),
                                       DiscShape({}, 0), width.value / 2, 2));
  }
  const Region on_table =
      Tidied(Intersection(Union(reaches), Union({BoundsOf(table).Corners()})), 1.5);
  if (on_table.empty()) return {};
  Outline outline = std::ranges::max(on_table, {}, [](const Patch& patch) {
                      return std::abs(SignedArea(ToChain(patch.outline)));
                    }).outline;
  for (TablePoint& point : outline) point = SnapToTable(table, point);
  outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
  return outline;
}

void AddFeature(Game& game, Feature feature) {
  feature.name = UniqueName(feature.name, NamesOf(game.terrain));
  game.terrain.Add(std::move(feature));
}

bool IsValidOutline(const Outline& points, bool is_line) {
  Game trial = BareGame(1000_mm, 1000_mm);
  trial.terrain.Add({.name = "Trial", .points = points, .is_line = is_line});
  return ValidationErrors(trial).empty();
}

}  // namespace umpire::session
