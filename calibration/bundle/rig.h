// The cameras over one table, and what they have seen of a piece.
#pragma once

#include <span>
#include <vector>

#include "calibration/fitted_camera.h"
#include "calibration/marker_detection.h"
#include "calibration/table_fit/table_fit.h"

namespace umpire::calibration {

// The terms of one camera: a CameraChange, and then those of its two print scales and its slant
// bias.
constexpr int kCardScaleTerm = term::kCount, kBaseScaleTerm = term::kCount + 1,
              kSlantTerm = term::kCount + 2, kRigTerms = term::kCount + 3;

struct RigCamera {
  Camera camera;
  double print_scale = 1, base_print_scale = 1;  // As in FittedCamera.
  double shape_noise = 1;                        // As in TableEvidence.
  double slant_bias = 0;                         // Of the markers on bases: see kSlantBiasSigma.
};

[[nodiscard]] inline RigCamera Perturbed(const RigCamera& one, std::span<const double> change) {
  return {PerturbedCamera(one.camera, change), one.print_scale + change[kCardScaleTerm],
          one.base_print_scale + change[kBaseScaleTerm], one.shape_noise,
          one.slant_bias + change[kSlantTerm]};
}

struct Rig {
  std::vector<RigCamera> cameras;
  cv::Mat1d spread;             // A square root of the covariance of all their terms.
  Millimetres roughness{0.03};  // What the lens models leave in each place, along each axis.
};

// One marker, in one camera's picture.
struct PieceReading {
  std::size_t camera = 0;
  MarkerDetection view;  // From a fit that was free to be other than square.
  LocalPoint at;         // From the piece's centre.
};

// A base, a card or an anchor.
struct PieceInViews {
  std::vector<PieceReading> readings;
  Millimetres size, height;  // Of its markers; and above the ground that it stands on.
  bool is_base = false;
  Millimetres level;  // Of the table or the traced hill where it seems to be.
  bool is_at_a_brink = false;
  Millimetres glue_sigma;  // How far two markers of one base may disagree.
  double smudge_sigma =
      0;  // How far a misprint or a shadow may have bent its size and shape, as a share.
  std::optional<AnchorEvidence> anchor;
};

}  // namespace umpire::calibration
