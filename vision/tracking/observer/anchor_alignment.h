// Aligns one frame on the anchors: the small change of a known camera that puts them where they
// lie.
#pragma once

#include <opencv2/core/matx.hpp>
#include <optional>
#include <span>
#include <vector>

#include "calibration/fitted_camera.h"

namespace umpire::vision {

struct AnchorMatch {
  MarkerId marker;
  calibration::PixelPoint pixel;  // Where this frame shows it.
  TablePoint place;               // Where it is known to lie.
  Millimetres sigma;              // Of the two together, along each axis.
};

// The camera's turn and place, and the zoom and shift of its picture, which a focusing lens and a
// phone's stabiliser make.
constexpr int kAlignmentTerms = 9;

struct Alignment {
  calibration::Camera camera;
  std::vector<MarkerId> inliers;  // The anchors that agree with it.
  cv::Matx<double, kAlignmentTerms, kAlignmentTerms> covariance;
  Millimetres residual;  // Root mean square, beyond the readings' own noise.

  // How far this alignment may misplace a point, as a standard deviation along each axis.
  [[nodiscard]] Millimetres SigmaAt(TablePoint point) const;
};

// Gauss-Newton from `reference`, with a prior that the change is of the size that the anchors show.
// Anchors that disagree are left out. Returns nullopt unless three, and most of them, agree.
[[nodiscard]] std::optional<Alignment> AlignOnAnchors(const calibration::Camera& reference,
                                                      std::span<const AnchorMatch> matches);

// How far from its place a camera puts an anchor.
[[nodiscard]] std::optional<TableVector> ResidualOf(const calibration::Camera& camera,
                                                    const AnchorMatch& match);

}  // namespace umpire::vision
