// The shape of the ground, as learnt from the pieces that have stood on it.
#pragma once

#include <opencv2/core/matx.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rules/vocabulary/units.h"

namespace umpire::calibration {

// A normal distribution over the ground at one spot: its height in millimetres, and its rise for
// each millimetre to the east and to the north.
struct GroundGuess {
  cv::Vec3d mean;
  cv::Matx33d covariance;
  [[nodiscard]] Millimetres Height() const { return {mean[0]}; }
  [[nodiscard]] Millimetres HeightSigma() const { return {std::sqrt(covariance(0, 0))}; }
};

[[nodiscard]] GroundGuess GroundNear(Millimetres height, Millimetres height_sigma,
                                     double slope_sigma);

// What one piece showed.
struct GroundSample {
  TablePoint at;
  GroundGuess ground;
  bool is_uneven = false;  // It is not the table's level, nor that of a traced hill.
};

// Kriging: a Gaussian process with a Matérn kernel, on the heights and slopes of the nearest
// samples.
class Relief {
 public:
  // Of two samples at one spot, the sharper stays. The newer does if they disagree.
  void Add(const GroundSample& sample);

  [[nodiscard]] GroundGuess At(TablePoint at) const { return Predict(at, 0_mm); }
  // Without any sample of that very spot, which a piece that stands there may have given itself.
  [[nodiscard]] GroundGuess ByNeighboursOf(TablePoint at) const { return Predict(at, kSameSpot); }
  [[nodiscard]] bool IsUnevenNear(TablePoint at) const;
  [[nodiscard]] bool HasUnevenNeighbour(TablePoint at) const;
  [[nodiscard]] bool IsFlat() const;

  [[nodiscard]] const std::vector<GroundSample>& Samples() const { return samples_; }
  // It rises whenever a sample is added on or near a hill.
  [[nodiscard]] std::size_t Revision() const { return revision_; }

 private:
  static constexpr Millimetres kSameSpot{12};
  [[nodiscard]] GroundGuess Predict(TablePoint at, Millimetres nearest) const;

  std::vector<GroundSample> samples_;
  std::size_t revision_ = 0;
};

// The form in which a match keeps it. Bytes that ToBytes did not write give flat ground.
[[nodiscard]] std::string ToBytes(const Relief& relief);
[[nodiscard]] Relief ReliefFromBytes(std::string_view bytes);

}  // namespace umpire::calibration
