// Entry cards, the baton, impact tokens and the calibration board.
#include "calibration/kit/tokens.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "calibration/kit/marks.h"
#include "calibration/lens_fit/board.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::calibration {
namespace {

// It says nothing of any one game, so it serves for all. The guide tells which is which.
Cutout TokenPiece(const TableModel& model, MarkerId id, const std::string& kind) {
  const std::string name = fmt::format("{} {}", kind, id.value);
  const MarkerFamily family(model.marker_family);
  const double clear = QuietZoneSide(family, model.token_size).value;
  const double width = std::max(clear, 36.0);
  const cv::Rect2d bounds(-width / 2, -clear / 2, width, clear + 7);
  return {name, bounds, [=, cells = family.Cells(id), size = model.token_size](Canvas& canvas) {
            canvas.Loop(PathOf(bounds), kCutPen);
            DrawMarker(canvas, cells, {}, size);
            WriteToFit(canvas, {bounds.x + 1, clear / 2, width - 2, 7}, name,
                       {.size = 4.6, .bold = true});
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

KitSection TokenSection(const TableModel& model, const std::vector<MarkerId>& spare_cards) {
  KitSection section{
      "Cards and tokens",
      "Keep these for every game. They lie flat. An entry card goes by the table's edge, "
      "with its marker level with the middle of the road."};
  std::set<MarkerId> cards;
  for (const TableEntry& entry : model.entry_points) {
    if (entry.marker) cards.insert(*entry.marker);
  }
  cards.insert(spare_cards.begin(), spare_cards.end());
  for (const MarkerId card : cards) section.cutouts.push_back(TokenPiece(model, card, "Entry"));
  for (const Token& token : model.tokens) {
    section.cutouts.push_back(TokenPiece(model, token.marker, token.kind));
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
      {{"the calibration board", bounds, [board](Canvas& canvas) { DrawBoard(canvas, board); }}},
      false};
}

}  // namespace umpire::calibration
