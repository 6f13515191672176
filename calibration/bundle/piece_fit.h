// Fits one piece, in three dimensions, to all that the cameras have seen of it.
#pragma once

#include <optional>

#include "calibration/bundle/place_errors.h"
#include "calibration/bundle/relief.h"
#include "calibration/bundle/rig.h"
#include "calibration/solver/least_squares.h"

namespace umpire::calibration {

// Its centre east and north, its facing in radians, and the three numbers of its ground.
using PieceState = cv::Vec6d;

// It refers to its piece.
class PieceFit {
 public:
  // Gauss-Newton, from `start` or else from lying level. Returns nullopt if a camera has no line of
  // sight to it.
  [[nodiscard]] static std::optional<PieceFit> Of(const PieceInViews& piece, const Rig& rig,
                                                  const GroundGuess& prior,
                                                  const std::optional<PieceState>& start = {});

  [[nodiscard]] const PieceState& State() const { return state_; }
  [[nodiscard]] Pose Place() const {
    return {{{state_[0]}, {state_[1]}}, Bearing(FromRadians(state_[2]))};
  }
  [[nodiscard]] GroundGuess Ground() const;
  [[nodiscard]] cv::Matx33d PoseCovariance() const { return covariance_.get_minor<3, 3>(0, 0); }
  [[nodiscard]] double ChiSquared() const { return chi_squared_; }
  // The logarithm of the readings' likelihood under the prior, by Laplace's method.
  [[nodiscard]] double LogEvidence() const { return log_evidence_; }
  // How far the centres of its markers are from where they were seen, as a root sum of squares.
  [[nodiscard]] Millimetres Miss() const { return miss_; }

  // As PlaceErrors::shared.
  [[nodiscard]] cv::Mat1d SharedErrors(const Rig& rig) const;

  // For fitting cameras: the residuals that no move of the piece takes up, with these in place of
  // the rig's. They refer to the piece.
  [[nodiscard]] ResidualBlock ResidualsOfCameras(const Rig& rig) const;

 private:
  using Rays = std::array<cv::Vec3d, 5>;  // To a marker's centre and its four edges.
  PieceFit() = default;

  [[nodiscard]] static std::optional<Rays> RaysTo(const PieceReading& reading,
                                                  const Camera& camera);
  [[nodiscard]] cv::Vec6d Residuals(std::size_t reading, const RigCamera& camera, const Rays& rays,
                                    const PieceState& state) const;
  [[nodiscard]] cv::Mat1d AllResiduals(const Rig& rig, std::span<const Rays> rays,
                                       const PieceState& state) const;
  void Linearise(const Rig& rig, std::span<const Rays> rays);

  const PieceInViews* piece_ = nullptr;
  GroundGuess prior_;
  cv::Matx33d whitening_;  // Of the prior.
  std::vector<Millimetres> place_sigmas_;
  std::vector<double> shape_weights_;
  PieceState state_;
  cv::Mat1d residuals_, jacobian_;
  cv::Matx66d covariance_;
  double chi_squared_ = 0, log_evidence_ = 0;
  Millimetres miss_;
};

}  // namespace umpire::calibration
