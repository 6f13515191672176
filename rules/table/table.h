// The bare table: its size, its edges and its anchors.
#pragma once

#include <optional>
#include <vector>

#include "rules/vocabulary/ids.h"
#include "rules/vocabulary/outline.h"

namespace umpire {

enum class Edge { kSouth, kEast, kNorth, kWest };

// The facing of one who stands at that edge and looks across the table.
[[nodiscard]] inline Degrees InwardFacing(Edge edge) { return -90_deg * static_cast<int>(edge); }

struct Anchor {
  MarkerId marker;
  Pose pose;
  Millimetres size{50};
  bool is_optional = false;  // Nothing is said if it is not laid.
  bool operator==(const Anchor&) const = default;
};

struct Table {
  Millimetres width, depth;     // West to east, and south to north.
  std::vector<Anchor> anchors;  // Empty for the printed kit's. Read them with AnchorsOf.
  Millimetres anchor_error{0.5};
  std::vector<Outline> parking;
  bool operator==(const Table&) const = default;
};

// Of the zone in front of an entry point.
struct ZoneSize {
  Millimetres reach;                 // To either side of the entry point.
  std::optional<Millimetres> depth;  // In from the edge. With none, up to the centre line.
};

// The table's own anchors, else the eight of the printed kit.
[[nodiscard]] std::vector<Anchor> AnchorsOf(const Table& table);

[[nodiscard]] Edge NearestEdge(const Table& table, TablePoint point);

// `point` moved square onto the nearest edge, as an entry point's card is.
[[nodiscard]] TablePoint OntoNearestEdge(const Table& table, TablePoint point);

}  // namespace umpire
