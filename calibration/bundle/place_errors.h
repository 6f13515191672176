// How far wrong a piece may be placed, by itself and together with the others.
#pragma once

#include <opencv2/core.hpp>

#include "rules/vocabulary/units.h"

namespace umpire::calibration {

// Of its centre to the east and the north, in millimetres, and of its facing, in radians.
struct PlaceErrors {
  cv::Matx33d own;  // The covariance of what it shares with no other piece.
  // Three rows. Each column is what one independent error of the cameras, of one standard
  // deviation, does to it. The pieces of one survey have the same columns.
  cv::Mat1d shared;

  // For a piece whose marker, `arm` from its centre, was stuck on to within `tab_error`.
  void AddCrookedTab(TableVector arm, Millimetres tab_error);
};

// The radius that holds 95 errors in 100, from a covariance in square millimetres.
[[nodiscard]] Millimetres CircleBound(double xx, double xy, double yy);
// A shared error puts every piece on a table outside its bound at once, so that part is taken at
// 99.5%.
[[nodiscard]] Millimetres PlaceBound(const PlaceErrors& errors);

// One end of a gap, `arm` from its piece's centre. With no errors, it is exact.
struct GapEnd {
  const PlaceErrors* errors = nullptr;
  TableVector arm;
};

// The 95% bound on a gap that runs `along`. What moves both ends alike cancels.
[[nodiscard]] Millimetres JointGapBound(GapEnd from, GapEnd to, TableVector along);

// A matrix whose product with its own transpose is `covariance`.
[[nodiscard]] cv::Mat1d SquareRootOf(const cv::Mat1d& covariance);

}  // namespace umpire::calibration
