// A closer look at one place that scored as a ring, from a few dozen samples of the picture.
#pragma once

#include <cmath>
#include <opencv2/core/mat.hpp>

#include "vision/markers/codebook.h"

namespace umpire::vision {

// Clockwise, where y grows downwards.
inline cv::Matx22d Rotation(double radians) {
  return {std::cos(radians), -std::sin(radians), std::sin(radians), std::cos(radians)};
}

class RingProbe {
 public:
  // How far from its first centre a probe may sample, in cells. `picture` must reach that far.
  static double Reach(int side) { return (side / 2.0 + 0.5) * 1.42 + 1.5; }

  RingProbe(const cv::Mat& picture, const cv::Matx22d& pixels_from_cells, int side,
            cv::Point2d centre, double angle)
      : picture_(picture),
        pixels_from_cells_(pixels_from_cells),
        side_(side),
        centre_(centre),
        angle_(angle),
        turned_(pixels_from_cells * Rotation(angle)) {}

  // Moves to where the ring is clearest. Returns false if it is no marker's ring.
  [[nodiscard]] bool Refine();

  [[nodiscard]] cv::Point2d Centre() const { return centre_; }
  [[nodiscard]] double Angle() const { return angle_; }

  // Of every cell and the margin, in grey levels.
  [[nodiscard]] CellGrid<float> Brightness() const;

 private:
  // The margin and the border, side by side, at each cell along the ring but for the corners.
  struct Pairs {
    std::array<float, std::size_t{8} * (kMostCells - 2)> levels;  // All the margin's come first.
    int count = 0;

    [[nodiscard]] float Contrast() const;
    [[nodiscard]] bool IsRing(float least_contrast, float least_share) const;
  };

  [[nodiscard]] Pairs PairsAt(cv::Point2d centre, const cv::Matx22d& turned) const;
  void StepUphill(double cells, float here);

  const cv::Mat& picture_;
  cv::Matx22d pixels_from_cells_;
  int side_;
  cv::Point2d centre_;
  double angle_;
  cv::Matx22d turned_;  // Pixels from cells, at that angle.
};

}  // namespace umpire::vision
