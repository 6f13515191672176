#include "overlay/match/table/relief_drawing.h"

#include <algorithm>

namespace umpire::overlay {

void DrawRelief(const TableCanvas& canvas, const std::vector<session::Contour>& contours,
                DisplayUnit display) {
  for (const session::Contour& ring : contours) {
    canvas.Fill(ring.outline, Faded(colour::kAccent, 0.06F));
    canvas.Stroke(ring.outline, {Faded(colour::kAccent, 0.35F), 1});
    const auto is_within = [&](const session::Contour& other) {
      return other.height > ring.height && Encloses(ring.outline, other.outline.front());
    };
    if (std::ranges::any_of(contours, is_within)) continue;
    canvas.Label(std::ranges::max(ring.outline, {}, &TablePoint::y),
                 FormatLength(ring.height, display) + " high", {.ink = colour::kMuted, .fill = 0});
  }
}

}  // namespace umpire::overlay
