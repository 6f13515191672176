// Fits a whole camera to the markers on a table.
//
// Anchors say where the table is. Every marker also says that it is a square of a known size, which
// is most of what is known about the lens when there is no lens file.
#pragma once

#include <optional>
#include <vector>

#include "calibration/fitted_camera.h"
#include "calibration/marker_detection.h"
#include "calibration/solver/camera_problem.h"

namespace umpire::calibration {

// How far an anchor laid by hand is turned, as a standard deviation.
constexpr Degrees kAnchorTurnSigma{0.7};
constexpr Millimetres kTapeSigma{10};
// A marker's size, unlike its shape, also changes with focus and exposure across the picture.
constexpr double kSizeNoise = 1.15;
// A slanted view skews every marker alike, by about this share of its foreshortening. It is fitted,
// since the lens would otherwise bend to it.
constexpr double kSlantBiasSigma = 0.008;

struct AnchorEvidence {
  Anchor stated;
  MarkerDetection view;
  // How far it may lie from `stated`, as standard deviations. With none, it may lie anywhere.
  std::optional<Millimetres> place_sigma;
  std::optional<Degrees> facing_sigma = kAnchorTurnSigma;
};

struct PieceEvidence {
  MarkerDetection view;
  Millimetres size, height;
};

enum class LensTrust {
  kUnusual,   // Very wide, or far off centre, as in a cropped picture.
  kGuessed,   // What most webcams and phones have.
  kMeasured,  // From a lens file, which is good but not perfect.
  kFixed,
};

struct TableEvidence {
  std::vector<AnchorEvidence> anchors;
  std::vector<PieceEvidence> pieces;
  Lens lens;
  LensTrust lens_trust = LensTrust::kGuessed;
  std::optional<Millimetres> camera_height;  // By tape.
  double print_scale = 1;
  bool aspect_free = false;       // The pixels may be of any shape.
  bool print_scale_free = false;  // The markers may be printed at any one scale.
  bool table_size_free = false;   // The anchors may be any distance apart along each axis.
  double shape_noise = 1;         // Multiplies the standard deviation of every size and shape.
};

struct TableFit {
  FittedCamera fitted;  // With no covariance: see TableFitCovariance.
  double chi_squared = 0;
  // How far apart the anchors are along each axis, as a share of what is stated.
  double width_scale = 1, depth_scale = 1;
  std::vector<TableVector> anchor_residuals;  // From where each should lie to where it does.
};

// `start` may be rough. Returns nullopt if it does not see the markers on the table at all.
[[nodiscard]] std::optional<TableFit> FitTable(const TableEvidence& evidence, const Camera& start);

// Returns nullopt if the evidence does not fix the camera.
[[nodiscard]] std::optional<CameraCovariance> TableFitCovariance(const TableEvidence& evidence,
                                                                 const TableFit& fit);

// The `shape_noise` that the pieces show through `camera`; never less than they claim.
[[nodiscard]] double EstimateShapeNoise(const std::vector<PieceEvidence>& pieces,
                                        const Camera& camera);

// What the evidence takes for granted of the lens, of a marker's shape, and of the printer.
[[nodiscard]] LensPrior PriorFor(const TableEvidence& evidence);
[[nodiscard]] double ShapeSigma(const MarkerDetection& view);
[[nodiscard]] inline double PrintScaleSigma(const TableEvidence& evidence) {
  return evidence.print_scale_free ? 1 : 0.003;
}

// What is taken for a lens about which nothing is known.
[[nodiscard]] Lens GuessedLens(int width, int height);

}  // namespace umpire::calibration
