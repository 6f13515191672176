// Measuring on a lone photo, with a sheet of paper for scale: no markers and no game.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "calibration/fitted_camera.h"
#include "calibration/paper.h"
#include "vision/stills/evidence.h"
#include "vision/stills/photo.h"

namespace umpire::vision {

struct SheetCorners {
  std::array<calibration::PixelPoint, 4> at;  // In any order.
  calibration::Pixels doubt{1};               // One standard deviation of each, along each axis.
};

// Looks for a pale sheet with four straight edges, wholly in view. It may be printed on, and things
// may stand on it or cover a corner. `picture` is BGR. Takes a few tenths of a second.
[[nodiscard]] std::optional<SheetCorners> FindSheet(const cv::Mat& picture);

// How exactly a person can point at something in a picture of this size: one standard deviation.
[[nodiscard]] calibration::Pixels PointingDoubt(cv::Size picture);

struct SheetOptions {
  std::optional<calibration::Paper> paper;  // Told from the sheet's shape if not given.
  std::optional<calibration::Lens> lens;    // Already fitted to the picture.
};

// One way to see the corners as a sheet's. The table's frame is then the sheet's own: it starts at
// a corner, with x along a short side.
struct SheetReading {
  calibration::Paper paper = calibration::Paper::kA4;
  std::array<calibration::PixelPoint, 4> corners;  // From the origin, by the end of the x axis.
  calibration::FittedCamera fitted;
};

// The likeliest reading.
struct Sheet : SheetReading {
  // Others that the photo cannot rule out, such as the other size of paper. Bounds allow for them.
  std::vector<SheetReading> rivals;
  calibration::Pixels pointing;  // The doubt in each point measured to.
};

// Throws InputError if the corners cannot be those of a flat sheet of that size.
[[nodiscard]] Sheet FitSheet(const Photo& photo, const SheetCorners& corners,
                             const SheetOptions& options = {});

// As FitSheet, but returns nullopt where that throws.
[[nodiscard]] std::optional<Sheet> TryFitSheet(const Photo& photo, const SheetCorners& corners,
                                               const SheetOptions& options = {});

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
