#include "overlay/setup/pages/coverage_map.h"

#include <fmt/core.h>

namespace umpire::overlay::setup {

void DrawCoverage(const TableCanvas& canvas, const Table& table,
                  const vision::Exactness& exactness) {
  constexpr Millimetres kAsATape{2};
  const TableVector east{table.width / vision::kSpotsAcross / 2, 0_mm},
      north{0_mm, table.depth / vision::kSpotsUp / 2};
  for (const auto& [at, cameras, bound] : exactness.spots) {
    const Outline cell{at - east - north, at + east - north, at + east + north, at - east + north};
    if (cameras == 0) {
      canvas.Fill(cell, Faded(colour::kIllegal, 0.25F));
      canvas.Hatch({{.outline = cell}}, Faded(colour::kIllegal, 0.6F));
      continue;
    }
    if (cameras > 1) canvas.Fill(cell, Faded(colour::kText, 0.18F));
    canvas.Label(at, fmt::format("{:.1f}", bound.value),
                 {.ink = bound > kAsATape ? colour::kClose : colour::kText});
  }
}

}  // namespace umpire::overlay::setup
