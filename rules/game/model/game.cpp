#include "rules/game/model/game.h"

#include <algorithm>
#include <array>

#include "rules/vocabulary/overloaded.h"

namespace umpire {

Game BareGame(Millimetres width, Millimetres depth) {
  Game game;
  game.table.width = width;
  game.table.depth = depth;
  for (const Side& side : {Side{"Blue", Edge::kSouth}, Side{"Red", Edge::kNorth}}) {
    game.players.Add({.name = side.name, .owner = game.sides.Add(side)});
  }
  return game;
}

Millimetres CriticalDistance(const Game& game) {
  if (game.rules.critical_distance) return *game.rules.critical_distance;
  Millimetres longest = (game.table.width + game.table.depth) / 10;
  for (const Unit& unit : game.units) longest = std::max(longest, unit.range);
  return longest;
}

std::vector<Anchor> AnchorsOf(const Table& table) {
  if (!table.anchors.empty()) return table.anchors;
  constexpr Millimetres kInset{40};
  const Millimetres east = table.width - kInset;
  const Millimetres north = table.depth - kInset;
  const std::array<TablePoint, 8> places{{{kInset, kInset},
                                          {east, kInset},
                                          {east, north},
                                          {kInset, north},
                                          {table.width / 2, kInset},
                                          {east, table.depth / 2},
                                          {table.width / 2, north},
                                          {kInset, table.depth / 2}}};
  std::vector<Anchor> anchors;
  anchors.reserve(places.size());
  for (const TablePoint at : places) {
    anchors.push_back({.marker = {static_cast<int>(anchors.size())}, .pose = {.at = at}});
  }
  return anchors;
}

Edge NearestEdge(const Table& table, TablePoint point) {
  const std::array in_edge_order{Abs(point.y), Abs(table.width - point.x),
                                 Abs(table.depth - point.y), Abs(point.x)};
  return static_cast<Edge>(std::ranges::min_element(in_edge_order) - in_edge_order.begin());
}

TablePoint OntoNearestEdge(const Table& table, TablePoint point) {
  const Edge edge = NearestEdge(table, point);
  if (edge == Edge::kSouth || edge == Edge::kNorth) {
    return {std::clamp(point.x, 0_mm, table.width), edge == Edge::kSouth ? 0_mm : table.depth};
  }
  return {edge == Edge::kWest ? 0_mm : table.width, std::clamp(point.y, 0_mm, table.depth)};
}

Millimetres GroundHeight(const Game& game, TablePoint point) {
  Millimetres height;
  for (const Feature& feature : game.terrain) {
    if (!feature.is_line && feature.height > height && Encloses(feature.points, point)) {
      height = feature.height;
    }
  }
  return height;
}

bool Encloses(const Outline& polygon, TablePoint point) {
  bool inside = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const TablePoint a = polygon[i];
    const TablePoint b = polygon[(i + 1) % polygon.size()];
    if ((a.y > point.y) != (b.y > point.y) &&
        point.x < a.x + (b.x - a.x) * ((point.y - a.y) / (b.y - a.y))) {
      inside = !inside;
    }
  }
  return inside;
}

const std::string& NameOf(const Game& game, Owner owner) {
  return std::visit(
      Overloaded{[&](SideId id) -> const std::string& { return game.sides[id].name; },
                 [&](NeutralId id) -> const std::string& { return game.neutrals[id].name; }},
      owner);
}

}  // namespace umpire
