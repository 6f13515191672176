#include "rules/table/table.h"

#include <algorithm>
#include <array>

namespace umpire {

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

}  // namespace umpire
