// Measuring on a lone photo, with a sheet of paper for scale: no markers and no game.
#pragma once

#include <optional>

#include "vision/stills/evidence.h"
#include "vision/stills/sheet_fit.h"
#include "vision/stills/sheet_search.h"

namespace umpire::vision {

struct SheetPoint {
  calibration::PixelPoint pixel;
  // Above the table. If not given, it is somewhere from the table to the top of a 4 mm base.
  std::optional<Millimetres> height;
};

// The distance on the ground plan, with a 95% bound that grows with height and with distance from
// the sheet. Its last note says so if a rival reading widens it. Add a limit if there is one, and
// draw it with `sheet.fitted.camera`. Cheap enough for every frame of a drag. Throws InputError for
// a point that cannot be on the table.
[[nodiscard]] Evidence MeasureOnSheet(const Sheet& sheet, const SheetPoint& from,
                                      const SheetPoint& to);

}  // namespace umpire::vision
