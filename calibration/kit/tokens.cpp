// Entry cards, the baton, impact tokens and the calibration board.
#include <fmt/core.h>

#include <algorithm>

#include "calibration/kit/pieces.h"
#include "calibration/lens_fit/board.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::calibration {
namespace {

Piece TokenPiece(const Game& game, MarkerId id, const std::string& name, const std::string& kind) {
  const MarkerFamily family(game.marker_family);
  const double clear = ClearSide(family, game.tokens.size).value;
  const double width = std::max(clear, 36.0);
  const cv::Rect2d bounds(-width / 2, -clear / 2, width, clear + 12);
  return {name, bounds, [=, cells = family.Cells(id), size = game.tokens.size](Canvas& canvas) {
            canvas.Loop(PathOf(bounds), kCutPen);
            DrawMarker(canvas, cells, {}, size);
            WriteToFit(canvas, {bounds.x + 1, clear / 2, width - 2, 7}, name,
                       {.size = 4.6, .bold = true});
            WriteToFit(canvas, {bounds.x + 1, clear / 2 + 7, width - 2, 3.8},
                       fmt::format("{} · no. {}", kind, id.value),
                       {.size = 2.5, .ink = kSmallPrintInk});
          }};
}

void DrawBoard(Canvas& canvas, const Board& board) {
  const double square = board.square.value;
  std::vector<Path> black;
  for (int row = 0; row < board.rows; ++row) {
    for (int column = row % 2; column < board.columns; column += 2) {
      black.push_back(PathOf({column * square, row * square, square, square}));
    }
  }
  canvas.Fill(black);
  MarkerId id = board.markers->first;
  for (const BoardSquare at : MarkerSquares(board, false)) {
    DrawMarker(canvas, board.markers->family.Cells(id),
               cv::Point2d(at.column + 0.5, at.row + 0.5) * square, board.markers->size);
    ++id.value;
  }
}

}  // namespace

Section TokenSection(const Game& game) {
  Section section{"Cards and tokens",
                  "Cut on the lines, and keep them flat. An entry card goes by the table's edge, "
                  "with its marker level with the middle of the road."};
  for (const EntryPoint& entry : game.entry_points) {
    if (!entry.marker) continue;
    section.pieces.push_back(TokenPiece(
        game, *entry.marker, entry.name,
        entry.side ? fmt::format("Entry for {}", game.sides[*entry.side].name) : "Entry point"));
  }
  if (game.tokens.baton) {
    section.pieces.push_back(TokenPiece(game, *game.tokens.baton, "Baton", "Lay it at your seat"));
  }
  for (const ImpactToken& impact : game.tokens.impacts) {
    section.pieces.push_back(
        TokenPiece(game, impact.marker, fmt::format("Impact: {}", game.sides[impact.side].name),
                   fmt::format("Radius {}", FormatLength(impact.radius, game.display))));
  }
  return section;
}

Section BoardSection() {
  const Board board = KitBoard();
  const cv::Rect2d bounds(-8, -2, board.columns * board.square.value + 16,
                          board.rows * board.square.value + 4);
  return {
      "Calibration board",
      "Do not cut. Glue the page to something stiff and flat, film it, and run umpire calibrate.",
      {{"the calibration board", bounds, [board](Canvas& canvas) { DrawBoard(canvas, board); }}}};
}

}  // namespace umpire::calibration
