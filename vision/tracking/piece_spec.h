// The things that are followed: bases that have a marker, cards and tokens.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rules/table/table_model.h"

namespace umpire::vision {

// What is fixed about a piece. A token is a flat base that is all marker.
struct PieceSpec {
  Base base;                   // With its marker_size set.
  std::optional<BaseRef> ref;  // None for a token or a card.

  [[nodiscard]] MarkerId FirstMarker() const { return base.markers.front().id; }
};

// Every base that has a marker, in the order of the game file, and then the cards and tokens.
[[nodiscard]] std::vector<PieceSpec> PieceSpecsOf(const TableModel& model);

// "Hussars", "Base 2 of Hussars", "Baton".
[[nodiscard]] std::string NameOfPiece(const TableModel& model, const PieceSpec& spec);

// The black square and its white margin.
[[nodiscard]] inline Millimetres TabSide(Millimetres marker_size) { return marker_size * 4 / 3; }

}  // namespace umpire::vision
