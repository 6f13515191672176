// How the light on each cell differs from that in the background, as a gain for each colour.
//
// A cell's ratio to the background is light if it keeps the hue, is within what sun and shadow can
// do, and leaves the cloth's fine texture as it was: the chromaticity and texture tests of shadow
// detection (see Sanin, Sanderson and Lovell 2012). There the field is the local median of the
// ratio, which follows a hard edge. Under anything else it is interpolated from around.
#pragma once

#include "vision/tracking/observer/cell_image.h"
#include "vision/tracking/options.h"

namespace umpire::vision {

struct IlluminationField {
  CellImage balanced;  // The picture with only the whole table's exposure and white balance undone.
  CellImage relit;     // The picture as it would be in the background's light.
  cv::Mat1b is_measured;        // The cells that show the background, in whatever light.
  float texture_noise = 0;      // The standard deviation of FineTexture that is only noise.
  float clipped_at = kClipped;  // In `balanced`.
};

// The whole table's gain is taken from the cells in `likely_clear`. All three are of one size.
[[nodiscard]] IlluminationField EstimateIllumination(const CellImage& picture,
                                                     const CellImage& background,
                                                     const cv::Mat1b& likely_clear,
                                                     const IlluminationOptions& options);

// Whether light alone could make these gains. `slack` multiplies the colour cast allowed.
inline bool IsGainOfLight(float brightness, float red, float blue, float slack,
                          const IlluminationOptions& options) {
  const float logarithm = 2 * std::abs(brightness - 1) / (brightness + 1);
  const float cast = std::max(std::abs(red - brightness), std::abs(blue - brightness));
  const float most_cast =
      brightness * slack * (options.least_colour_cast + options.colour_cast_per_gain * logarithm);
  const float too_far =
      std::max(options.deepest_shadow - brightness, brightness - options.brightest_sun);
  return std::max(cast - most_cast, too_far) < 0;
}

}  // namespace umpire::vision
