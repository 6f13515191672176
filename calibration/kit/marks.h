// The marks and words that the kit's cutouts share.
#pragma once

#include <string>
#include <vector>

#include "calibration/canvas/canvas.h"
#include "calibration/marker_family.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::calibration {

constexpr Pen kCutPen{0.2, {0.45, 0.45, 0.45}};
constexpr Ink kSmallPrintInk{0.3, 0.3, 0.3};

// Only the black cells: the paper is the white.
void DrawMarker(Canvas& canvas, const MarkerCells& cells, cv::Point2d centre, Millimetres size);

// The side of the square that is kept white: a cell all round, and a little for the scissors.
[[nodiscard]] Millimetres QuietZoneSide(MarkerFamily family, Millimetres size);

// Centres a name in `box`, as large as fits, on two lines if that is larger.
void WriteToFit(Canvas& canvas, cv::Rect2d box, const std::string& text, Lettering largest);

void DrawArrow(Canvas& canvas, cv::Point2d tail, cv::Point2d tip, double head, Ink ink = {});

// As FormatLength, but to a tenth of a millimetre or a hundredth of an inch.
[[nodiscard]] std::string ExactLength(Millimetres length, DisplayUnit unit);

// For a message: "Guns", "Guns and Levy", "Guns and 4 others". There is at least one.
[[nodiscard]] std::string SomeOf(const std::vector<std::string>& names);

}  // namespace umpire::calibration
