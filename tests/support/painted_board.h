// Calibration boards to paint, and the views that a careful person would take of one.
#pragma once

#include <vector>

#include "calibration/lens_fit/board.h"
#include "tests/support/painted_table.h"

namespace umpire::test {

// On white paper, with the board's top-left corner at the table's origin and its top to the north.
[[nodiscard]] Flats BoardFlats(const calibration::Board& board, bool top_left_white = false);

// Twelve views, which take the board to every part of the picture and tilt it by up to `tilt`.
// `fill` is the share of the picture's height that the board takes.
[[nodiscard]] std::vector<calibration::Camera> ViewsOfBoard(const calibration::Board& board,
                                                            const calibration::Lens& lens,
                                                            Degrees tilt = 30_deg,
                                                            double fill = 0.62);

}  // namespace umpire::test
