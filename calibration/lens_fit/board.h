// Calibration boards, and finding one's corners in a picture.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>
#include <vector>

#include "calibration/marker_family.h"
#include "calibration/pixel.h"
#include "rules/vocabulary/units.h"

namespace umpire::calibration {

// The markers of a ChArUco board, which fill its white squares by rows from the top left.
struct BoardMarkers {
  MarkerFamily family;
  Millimetres size;
  MarkerId first;
};

struct Board {
  int columns = 0, rows = 0;  // Of squares.
  Millimetres square;
  std::optional<BoardMarkers> markers;  // None on a plain chessboard.
};

// The board of the printed kit, which is the same for every game. Its markers are the last of
// aruco_5x5_1000, so no game in another family, or with lower numbers, can mistake them.
[[nodiscard]] Board KitBoard();

// A place on a board, from its top-left corner.
struct BoardPoint {
  Millimetres right, down;
  bool operator==(const BoardPoint&) const = default;
};

struct BoardSquare {
  int column = 0, row = 0;
};

// The square of each marker in turn. OpenCV makes the top-left square black, but before 4.6 it
// made it white on boards with an even number of rows.
[[nodiscard]] std::vector<BoardSquare> MarkerSquares(const Board& board, bool top_left_white);

// A point where four squares meet.
struct BoardCorner {
  BoardPoint on_board;
  PixelPoint seen;
};

using BoardView = std::vector<BoardCorner>;

// `grey` has 8 bits. A ChArUco board may be partly out of view, and in either layout; a chessboard
// must be whole. Empty if too little of the board is seen.
[[nodiscard]] BoardView FindBoard(const cv::Mat& grey, const Board& board);

}  // namespace umpire::calibration
