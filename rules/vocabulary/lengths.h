// Lengths as players read them.
#pragma once

#include <string>

#include "rules/vocabulary/units.h"

namespace umpire {

enum class DisplayUnit { kMillimetres, kCentimetres, kInches };

constexpr Millimetres kInch{25.4};

// As finely as a tape reads, without needless zeros: "45 mm", "2.4 mm", "4.5 cm", "1¾ in". Under an
// eighth of an inch it gives hundredths.
[[nodiscard]] std::string FormatLength(Millimetres length, DisplayUnit unit);

// A measurement with its bound, which is rounded up: "201.3 ± 0.7 mm".
[[nodiscard]] std::string FormatMeasurement(Millimetres length, Millimetres plus_minus,
                                            DisplayUnit unit);

// "(900, 360) mm".
[[nodiscard]] std::string FormatPoint(TablePoint point, DisplayUnit unit);

// "4:07", or "1:04:07" from an hour on.
[[nodiscard]] std::string FormatClock(Seconds time);

}  // namespace umpire
