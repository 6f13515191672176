// Fits a whole camera to a sheet's four corners. Eight numbers cannot fix one, so a prior on the
// lenses of phones and webcams fills the gap, and is carried into the camera's covariance.
#pragma once

#include <array>
#include <opencv2/core/types.hpp>
#include <optional>
#include <vector>

#include "calibration/fitted_camera.h"
#include "calibration/paper.h"
#include "vision/stills/photo.h"

namespace umpire::vision {

struct SheetCorners {
  std::array<calibration::PixelPoint, 4> at;  // In any order.
  calibration::Pixels doubt{1};               // One standard deviation of each, along each axis.
};

// How exactly a person can point at something in a picture of this size: one standard deviation.
[[nodiscard]] calibration::Pixels ClickSigma(cv::Size picture);

struct SheetOptions {
  std::optional<calibration::Paper> paper;  // Told from the sheet's shape if not given.
  std::optional<calibration::Lens> lens;    // Already adapted to the picture.
};

// One way to see the corners as a sheet's. The table's frame is then the sheet's own: it starts at
// a corner, with x along a short side.
struct SheetReading {
  calibration::Paper paper = calibration::Paper::kA4;
  std::array<calibration::PixelPoint, 4> corners;  // From the origin, by the end of the x axis.
  calibration::FittedCamera fitted;
  // The lens file, or the photo's tagged focal length, did not fit, and played no part.
  bool lens_set_aside = false, tag_set_aside = false;
};

// The likeliest reading.
struct Sheet : SheetReading {
  // Others that the photo cannot rule out, such as the other size of paper. Bounds allow for them.
  std::vector<SheetReading> rivals;
  calibration::Pixels pointing;  // The standard deviation of each point measured to.
};

// Throws InputError if the corners cannot be those of a flat sheet of that size.
[[nodiscard]] Sheet FitSheet(const Photo& photo, const SheetCorners& corners,
                             const SheetOptions& options = {});

// As FitSheet, but returns nullopt where that throws.
[[nodiscard]] std::optional<Sheet> TryFitSheet(const Photo& photo, const SheetCorners& corners,
                                               const SheetOptions& options = {});

}  // namespace umpire::vision
