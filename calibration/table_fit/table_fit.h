// Fits a whole camera to the markers on a table.
//
// Anchors say where the table is. Every marker also says that it is a square of a known size, which
// is most of what is known about the lens when there is no lens file.
#pragma once

#include <optional>
#include <vector>

#include "calibration/fitted_camera.h"
#include "calibration/marker_view.h"

namespace umpire::calibration {

// How far an anchor laid by hand is turned, as a standard deviation.
constexpr Degrees kAnchorTurnSigma{0.7};

struct AnchorEvidence {
  Anchor stated;
  MarkerView view;
  // How far it may lie from `stated`, as standard deviations. Large ones set it free.
  Millimetres place_sigma;
  Degrees facing_sigma = kAnchorTurnSigma;
};

struct PieceEvidence {
  MarkerView view;
  Millimetres size, height;
};

enum class LensTrust {
  kGuessed,   // Any lens that a webcam or phone may have.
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
  bool print_scale_free = false;  // The markers may be printed at any one scale.
  bool table_size_free = false;   // The anchors may be any distance apart along each axis.
  double shape_noise = 1;         // Multiplies the doubt in every marker's size and shape.
};

struct TableFit {
  FittedCamera fitted;
  double cost = 0;  // Chi-squared, so that two accounts of one picture can be compared.
  // How large markers look, as a share of their stated size.
  double anchor_scale = 1, piece_scale = 1;
  // How far apart the anchors are along each axis, as a share of what is stated.
  double width_scale = 1, depth_scale = 1;
  double shape_scatter = 1;  // Of the pieces' shapes about a square, in their own sigmas.
};

// Levenberg-Marquardt from `start`, which may be rough. Returns nullopt if `start` does not see
// the markers on the table at all.
[[nodiscard]] std::optional<TableFit> FitTable(const TableEvidence& evidence, const Camera& start);

}  // namespace umpire::calibration
