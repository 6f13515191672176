#pragma once

#include <string_view>

#include "calibration/lens_fit/board.h"

namespace umpire::app {

// Reads charuco:COLSxROWS:SQUARE:MARKER:FAMILY, which counts squares and may end with :FIRST_ID,
// or chessboard:COLSxROWS:SQUARE, which counts inner corners. Throws InputError.
[[nodiscard]] calibration::Board ParseBoard(std::string_view typed);

}  // namespace umpire::app
