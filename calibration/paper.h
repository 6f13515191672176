#pragma once

#include <optional>
#include <string_view>

#include "rules/vocabulary/units.h"

namespace umpire::calibration {

enum class Paper { kA4, kLetter };

struct PaperSize {
  Millimetres width, height;  // The short side and the long.
};

constexpr PaperSize SizeOf(Paper paper) {
  return paper == Paper::kA4 ? PaperSize{210_mm, 297_mm} : PaperSize{215.9_mm, 279.4_mm};
}

constexpr std::string_view PaperName(Paper paper) { return paper == Paper::kA4 ? "A4" : "Letter"; }

// In either letter case. Throws InputError for any other name.
[[nodiscard]] Paper ParsePaper(std::string_view name);

}  // namespace umpire::calibration
