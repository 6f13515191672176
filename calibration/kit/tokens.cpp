// Entry cards, the baton, impact tokens and the calibration board.
#include "calibration/kit/tokens.h"

#include <fmt/core.h>

#include <algorithm>

#include "calibration/kit/marks.h"
#include "calibration/lens_fit/board.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::calibration {
namespace {

Cutout TokenPiece(const TableModel& model, MarkerId id, const std::string& name,
                  const std::string& kind) {
  const MarkerFamily family(model.marker_family);
  const double clear = QuietZoneSide(family, model.token_size).value;
  const double width = std::max(clear, 36.0);
  const cv::Rect2d bounds(-width / 2, -clear / 2, width, clear + 12);
  return {name, bounds, [=, cells = family.Cells(id), size = model.token_size](Canvas& canvas) {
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

KitSection TokenSection(const TableModel& model) {
  KitSection section{
      "Cards and tokens",
      "Cut on the lines, and keep them flat. An entry card goes by the table's edge, "
      "with its marker level with the middle of the road."};
  for (const TableEntry& entry : model.entry_points) {
    if (!entry.marker) continue;
    section.cutouts.push_back(TokenPiece(model, *entry.marker, entry.name, entry.caption));
  }
  for (const Token& token : model.tokens) {
    section.cutouts.push_back(TokenPiece(model, token.marker, token.name, token.caption));
  }
  return section;
}

KitSection BoardSection() {
  const Board board = KitBoard();
  const cv::Rect2d bounds(-8, -2, board.columns * board.square.value + 16,
                          board.rows * board.square.value + 4);
  return {
      "Calibration board",
      "Do not cut. Glue the page to something stiff and flat, and film it at the Lens step.",
      {{"the calibration board", bounds, [board](Canvas& canvas) { DrawBoard(canvas, board); }}}};
}

}  // namespace umpire::calibration
