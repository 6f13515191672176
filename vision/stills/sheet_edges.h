// Tracing the four edges of a pale sheet to a fraction of a pixel. Points are in pixels.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <optional>

#include "calibration/pixel.h"

namespace umpire::vision {

using Quad = std::array<cv::Point2d, 4>;

// Positive when the corners run clockwise, as the eye sees them.
[[nodiscard]] double SignedArea(const Quad& quad);

struct QuadSide {
  cv::Point2d from, to;
};

// Where two sides would cross if they ran on. Returns nullopt if they are nearly parallel.
[[nodiscard]] std::optional<cv::Point2d> LineIntersection(const QuadSide& a, const QuadSide& b);

struct TracedQuad {
  Quad corners;
  double seen = 0, least_seen = 0;  // The share of the edges that shows, and of the worst one.
  calibration::Pixels doubt;        // One standard deviation of each corner.
};

// `rough` runs clockwise, within a few hundredths of its size of the true corners. An edge may be
// partly covered, and bowed by the lens or a curl. `paleness` has one channel of 8 bits.
[[nodiscard]] std::optional<TracedQuad> TraceEdges(const cv::Mat& paleness, const Quad& rough);

}  // namespace umpire::vision
