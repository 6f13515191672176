// What is on the table, as a camera and a printer need to know it. It holds nothing of any one
// game's rules: a token is only a marked card with a name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/table/base.h"
#include "rules/table/table.h"
#include "rules/table/terrain.h"
#include "rules/vocabulary/lengths.h"

namespace umpire {

struct TableUnit {
  std::string name;
  Arrangement arrangement = Arrangement::kLine;
  std::vector<Base> bases;
  bool operator==(const TableUnit&) const = default;
};

struct TableEntry {
  std::string name;
  std::optional<TablePoint> at;    // On an edge. Unknown until the camera has seen its card.
  std::optional<MarkerId> marker;  // Of its card.
  bool operator==(const TableEntry&) const = default;
};

// A marked card that players put down and take up in play.
struct Token {
  MarkerId marker;
  std::string name;
  std::string kind;  // What its card says, which is the same in every game: "Baton".
  bool operator==(const Token&) const = default;
};

struct Side {
  std::string name;
  Edge edge = Edge::kSouth;
  bool operator==(const Side&) const = default;
};

struct TableModel {
  std::string title;
  DisplayUnit display = DisplayUnit::kMillimetres;
  Table table;
  std::string marker_family = "aruco_4x4_250";
  Millimetres marker_size{16};
  Millimetres token_size{30};  // Of the markers on tokens and entry cards.
  std::optional<Millimetres> camera_height;
  std::vector<std::optional<Millimetres>>
      camera_heights;       // Of each camera in turn, in place of that.
  Millimetres typical_gap;  // The distance that is most often measured. Exactness is stated for it.
  IdVector<Side> sides;
  IdVector<EntryPoint, TableEntry> entry_points;
  std::vector<Token> tokens;
  IdVector<Feature> terrain;
  IdVector<Unit, TableUnit> units;
  bool operator==(const TableModel&) const = default;
};

[[nodiscard]] inline TableModel BareTable(Millimetres width, Millimetres depth) {
  return {.table = {.width = width, .depth = depth}, .typical_gap = (width + depth) / 10};
}

}  // namespace umpire
