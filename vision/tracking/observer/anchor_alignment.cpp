#include "vision/tracking/observer/anchor_alignment.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/core.hpp>

#include "calibration/marker_detection.h"

namespace umpire::vision {
namespace {

namespace term = calibration::term;
using Terms = cv::Vec<double, kAlignmentTerms>;
using TermMatrix = cv::Matx<double, kAlignmentTerms, kAlignmentTerms>;
using Jacobian = cv::Matx<double, 2, kAlignmentTerms>;

constexpr std::array<std::size_t, kAlignmentTerms> kFreeTerms{
    term::kPitch, term::kYaw,   term::kRoll,    term::kEast,   term::kNorth,
    term::kUp,    term::kFocal, term::kCentreU, term::kCentreV};
constexpr Millimetres kLeastMotion{0.5};
constexpr Millimetres kLeastOutlier{0.5};
// A rolling shutter bends a moving picture by about this share of its motion.
constexpr double kWobbleShare = 0.04;

Jacobian JacobianAt(const calibration::Camera& camera, TablePoint point) {
  const calibration::PositionJacobian sway =
      PositionJacobianAt(camera, point, calibration::kCardThickness);
  Jacobian jacobian;
  for (int i = 0; i < kAlignmentTerms; ++i) {
    jacobian(0, i) = sway.east[kFreeTerms[i]];
    jacobian(1, i) = sway.north[kFreeTerms[i]];
  }
  return jacobian;
}

calibration::Camera WithTerms(const calibration::Camera& camera, const Terms& terms) {
  calibration::CameraChange change{};
  for (int i = 0; i < kAlignmentTerms; ++i) change[kFreeTerms[i]] = terms[i];
  return PerturbedCamera(camera, change);
}

// One anchor's residual as a linear function of the terms: offset + jacobian * terms.
struct LinearAnchor {
  MarkerId marker;
  Jacobian jacobian;
  cv::Vec2d offset;
  double sigma = 0;
};

struct LinearSolution {
  Terms terms;
  TermMatrix covariance;
  double cost = 0, worst = 0, excess_variance = 0;
};

LinearSolution SolveLinear(const std::vector<LinearAnchor>& anchors, const Terms& prior_sigmas) {
  TermMatrix normal;
  Terms gradient;
  for (int i = 0; i < kAlignmentTerms; ++i) normal(i, i) = 1 / (prior_sigmas[i] * prior_sigmas[i]);
  for (const LinearAnchor& anchor : anchors) {
    const double weight = 1 / (anchor.sigma * anchor.sigma);
    normal += anchor.jacobian.t() * anchor.jacobian * weight;
    gradient += anchor.jacobian.t() * anchor.offset * weight;
  }
  LinearSolution solution{.covariance = normal.inv(cv::DECOMP_CHOLESKY)};
  solution.terms = -(solution.covariance * gradient);
  for (int i = 0; i < kAlignmentTerms; ++i)
    solution.cost += std::pow(solution.terms[i] / prior_sigmas[i], 2);
  for (const LinearAnchor& anchor : anchors) {
    const double residual = cv::norm(anchor.offset + anchor.jacobian * solution.terms);
    solution.cost += std::pow(residual / anchor.sigma, 2);
    solution.worst = std::max(solution.worst, residual - 3 * anchor.sigma);
    solution.excess_variance += (residual * residual / 2 - anchor.sigma * anchor.sigma) /
                                static_cast<double>(anchors.size());
  }
  return solution;
}

// The anchor whose going lowers the cost most.
void DropWorstAnchor(std::vector<LinearAnchor>& anchors, const Terms& prior_sigmas) {
  std::vector<double> costs;
  costs.reserve(anchors.size());
  for (int i = 0; i < std::ssize(anchors); ++i) {
    std::vector<LinearAnchor> others = anchors;
    others.erase(others.begin() + i);
    costs.push_back(SolveLinear(others, prior_sigmas).cost);
  }
  anchors.erase(anchors.begin() + (std::ranges::min_element(costs) - costs.begin()));
}

Millimetres MedianMotion(const calibration::Camera& reference,
                         std::span<const AnchorMatch> matches) {
  std::vector<Millimetres> motions;
  motions.reserve(matches.size());
  for (const AnchorMatch& match : matches)
    motions.push_back(Length(ResidualOf(reference, match).value_or(TableVector{})));
  std::ranges::sort(motions);
  return motions[motions.size() / 2];
}

}  // namespace

std::optional<TableVector> ResidualOf(const calibration::Camera& camera, const AnchorMatch& match) {
  const auto seems = Locate(camera, match.pixel, calibration::kCardThickness);
  return seems ? std::optional(*seems - match.place) : std::nullopt;
}

Millimetres Alignment::SigmaAt(TablePoint point) const {
  if (covariance(0, 0) == 0) return residual;
  const Jacobian jacobian = JacobianAt(camera, point);
  const double variance = cv::trace(jacobian * covariance * jacobian.t()) / 2;
  return {std::sqrt(variance + residual.value * residual.value)};
}

std::optional<Alignment> AlignOnAnchors(const calibration::Camera& reference,
                                        std::span<const AnchorMatch> matches) {
  if (matches.size() < 3) return std::nullopt;
  const Millimetres motion = std::max(kLeastMotion, MedianMotion(reference, matches));
  const double angle = motion / reference.height;
  const Terms prior_sigmas(angle, angle, angle, motion.value, motion.value, motion.value / 2, angle,
                           angle, angle);
  const double most_residual = (kLeastOutlier + kWobbleShare * motion).value;
  const std::size_t fewest = std::max<std::size_t>(3, matches.size() / 2 + 1);
  LinearSolution solution;
  std::vector<LinearAnchor> anchors;
  for (int round = motion > 3_mm ? 2 : 1; round > 0; --round) {
    const calibration::Camera camera = WithTerms(reference, solution.terms);
    anchors.clear();
    for (const AnchorMatch& match : matches) {
      const std::optional<TableVector> residual = ResidualOf(camera, match);
      if (!residual) return std::nullopt;
      const Jacobian jacobian = JacobianAt(camera, match.place + *residual);
      const cv::Vec2d offset =
          cv::Vec2d(residual->x.value, residual->y.value) - jacobian * solution.terms;
      anchors.push_back({match.marker, jacobian, offset, match.sigma.value});
    }
    solution = SolveLinear(anchors, prior_sigmas);
  }
  while (solution.worst > most_residual) {
    if (anchors.size() == fewest) return std::nullopt;
    DropWorstAnchor(anchors, prior_sigmas);
    solution = SolveLinear(anchors, prior_sigmas);
  }
  Alignment alignment{.camera = WithTerms(reference, solution.terms),
                      .covariance = solution.covariance,
                      .residual = {std::sqrt(std::max(0.0, 2 * solution.excess_variance))}};
  for (const LinearAnchor& anchor : anchors) alignment.inliers.push_back(anchor.marker);
  return alignment;
}

}  // namespace umpire::vision
