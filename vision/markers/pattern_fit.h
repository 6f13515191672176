// Fits a marker's whole pattern to its pixels: direct image alignment, as in Lucas-Kanade, with the
// warp updated by composition and the blur and light as further unknowns.
#pragma once

#include <optional>

#include "calibration/marker_detection.h"
#include "vision/markers/pattern_model.h"

namespace umpire::vision {

// How much of the marker's shape is left to the fit. Each is a number of unknowns.
enum class WarpModel {
  kRough = unknown::kTone,        // A square, with the least model of light: to get near quickly.
  kPlace = unknown::kBeyondLeft,  // The same, to finish a fit whose light is already known.
  kSquare = unknown::kStretch,    // For a known camera.
  kParallelogram = unknown::kKeystoneX,  // For a camera that is roughly known.
  kAnyQuadrilateral = unknown::kCount,   // For no camera.
};

struct PatternFit {
  PatternParameters appearance;
  double rms_residual = 0;  // Typical residual of the pixels that fit, as a share of the contrast.

  // Standard deviations from the pixels' scatter: in cells, radians, and shares of the side.
  double place_sigma = 0, turn_sigma = 0, scale_sigma = 0;
  double overexposure = 1;  // As in MarkerDetection.
};

// A start for a marker that lies about where its patch's mapping says.
[[nodiscard]] PatternFit InitialFit(const PixelPatch& patch, int side);

// Gauss-Newton with iteratively reweighted residuals (Geman-McClure), until a step is within
// `near_enough` cells, or too small to matter beside the noise. Returns nullopt if the fit runs
// away.
[[nodiscard]] std::optional<PatternFit> FitPattern(const PixelPatch& patch,
                                                   const calibration::MarkerCells& cells,
                                                   const PatternFit& start, WarpModel freedom,
                                                   double near_enough);

// Where the fit puts the marker in the picture.
[[nodiscard]] std::optional<calibration::MarkerDetection> ViewOf(const PatternFit& fit,
                                                                 const Code& code,
                                                                 const CellMapping& mapping);

}  // namespace umpire::vision
