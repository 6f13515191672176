// Sheets of sticky labels that any stationer sells.
#pragma once

#include <array>
#include <string_view>

#include "calibration/paper.h"

namespace umpire::calibration {

// Its labels stand in a grid in the middle of the page, and touch from top to bottom.
struct LabelSheet {
  std::string_view name;  // Avery's number, which other makers quote too.
  Paper paper = Paper::kA4;
  int columns = 0, rows = 0;
  Millimetres width, height;
  Millimetres pitch;  // From one column to the next.
};

constexpr auto kLabelSheets = std::to_array<LabelSheet>({
    {"L7160", Paper::kA4, 3, 7, 63.5_mm, 38.1_mm, 66.04_mm},
    {"L7163", Paper::kA4, 2, 7, 99.1_mm, 38.1_mm, 101.6_mm},
    {"L7651", Paper::kA4, 5, 13, 38.1_mm, 21.2_mm, 40.64_mm},
    {"5160", Paper::kLetter, 3, 10, 66.675_mm, 25.4_mm, 69.85_mm},
    {"5163", Paper::kLetter, 2, 5, 101.6_mm, 50.8_mm, 106.36_mm},
});

}  // namespace umpire::calibration
