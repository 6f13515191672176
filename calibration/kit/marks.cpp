#include "calibration/kit/marks.h"

#include <fmt/core.h>

#include <algorithm>

#include "rules/vocabulary/lengths.h"

namespace umpire::calibration {

void DrawMarker(Canvas& canvas, const MarkerCells& cells, cv::Point2d centre, Millimetres size) {
  const double cell = size.value / cells.side;
  const cv::Point2d corner = centre - cv::Point2d(size.value, size.value) / 2;
  std::vector<Path> black;
  for (int row = 0; row < cells.side; ++row) {
    for (int column = 0; column < cells.side; ++column) {
      if (cells.IsWhite(row, column)) continue;
      black.push_back(PathOf({corner + cv::Point2d(column, row) * cell, cv::Size2d(cell, cell)}));
    }
  }
  canvas.Fill(black);
}

Millimetres QuietZoneSide(MarkerFamily family, Millimetres size) {
  return size + 2 * (size / family.Side() + 0.6_mm);
}

void WriteToFit(Canvas& canvas, cv::Rect2d box, const std::string& text, Lettering largest) {
  constexpr double kSmallest = 1.9;
  Lettering lettering = largest;
  lettering.align = Align::kCentre;
  lettering.wrap = box.width;
  while (lettering.size > kSmallest && canvas.SizeOfText(text, lettering).height > box.height) {
    lettering.size = std::max(kSmallest, lettering.size * 0.92);
  }
  lettering.most_lines = std::max(1, static_cast<int>(box.height / (1.2 * lettering.size)));
  const double height = canvas.SizeOfText(text, lettering).height;
  canvas.Inside(box, [&] {  // Whatever a script stacks up, it must not reach a white margin.
    canvas.Text({box.x + box.width / 2, box.y + (box.height - height) / 2}, text, lettering);
  });
}

void DrawArrow(Canvas& canvas, cv::Point2d tail, cv::Point2d tip, double head, Ink ink) {
  const cv::Point2d along = (tip - tail) * (head / cv::norm(tip - tail));
  const cv::Point2d across = cv::Point2d(-along.y, along.x) * 0.4;
  canvas.Line({tail, tip - along * 0.9}, {head / 6, ink});
  canvas.Fill({{tip, tip - along + across, tip - along - across}}, ink);
}

std::string ExactLength(Millimetres length, DisplayUnit unit) {
  if (unit == DisplayUnit::kInches)
    return fmt::format("{} in", std::round(length / kInch * 100) / 100);
  const double tenths = std::round(length.value * 10);
  return unit == DisplayUnit::kCentimetres ? fmt::format("{} cm", tenths / 100)
                                           : fmt::format("{} mm", tenths / 10);
}

std::string SomeOf(const std::vector<std::string>& names) {
  if (names.size() == 1) return names[0];
  if (names.size() == 2) return fmt::format("{} and {}", names[0], names[1]);
  return fmt::format("{} and {} others", names.at(0), names.size() - 1);
}

}  // namespace umpire::calibration
