// Changes to the table and what is fixed on it. Each leaves a valid game valid.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "record/numbers.h"
#include "rules/game/model/game.h"

namespace umpire::session {

// A game that can be played as it is: a table of 6 by 4 feet, and for each side a seat, an entry
// point, an impact token and three units. It has a baton.
[[nodiscard]] Game NewGame();

// Distances that are still at their usual values become the round ones of the new unit.
void SetDisplay(Game& game, DisplayUnit display);

// A place, as a player who stands at its edge would give it.
struct EdgePlace {
  Edge edge = Edge::kSouth;
  double along = 0;  // From 0 at his left to 1 at his right.
  Millimetres in;
};

[[nodiscard]] EdgePlace EdgePlaceOf(const Table& table, TablePoint point);
[[nodiscard]] TablePoint PointAt(const Table& table, EdgePlace place);

// The nearest point of the table, in whole millimetres unless it is on an edge.
[[nodiscard]] TablePoint SnapToTable(const Table& table, TablePoint point);

// `outline` moved by `shift`, in whole millimetres, or as far as the table's edges allow.
[[nodiscard]] Outline ShiftedOnTable(const Table& table, Outline outline, TableVector shift);

// The kit's anchors are at the table's edges, so whatever was traced on the picture is stretched
// with them. With anchors of the game's own, only the entry points move.
void ResizeTable(Game& game, record::Extent size);

// On an edge, and clear of the corners.
[[nodiscard]] TablePoint SnapToEdge(const Table& table, TablePoint near);

// Open to both sides. `along` is as in EdgePlace.
EntryId AddRoad(Game& game, Edge edge, double along);
// Open to both sides, at the middle of an edge that has none if there is one.
EntryId AddEntryPoint(Game& game);

// An entry point that gives up its card is fixed where the card was seen, or else on its own edge.
void UseEntryCard(Game& game, EntryId entry, bool used, std::optional<TablePoint> card_seen_at);

// Why it cannot be removed, for a player. Empty if it can.
[[nodiscard]] std::string WhyNotRemovable(const Game& game, EntryId entry);
void RemoveEntryPoint(Game& game, EntryId entry);

// As FeatureOfKind, with a height that is round in the game's unit.
[[nodiscard]] Feature NewFeature(const Game& game, TerrainKind kind);
// A line that was drawn by hand, less the corners that matter by under `precision`.
[[nodiscard]] Outline Simplified(const Outline& drawn, bool is_line, Millimetres precision);
// The outline of a river or a road, from its middle line.
[[nodiscard]] Outline Widened(const Table& table, const Outline& line, Millimetres width);
// Under another name if its own is taken.
void AddFeature(Game& game, Feature feature);

// Whether a game file would take this as an outline, or as a line.
[[nodiscard]] bool IsValidOutline(const Outline& points, bool is_line);

}  // namespace umpire::session
