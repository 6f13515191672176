#include "calibration/bundle/relief.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>
#include <sstream>

namespace umpire::calibration {
namespace {

// A hill under a cloth: about so high, and so far from its top to its foot.
constexpr Millimetres kUsualRise{22}, kUsualBreadth{230};
constexpr Millimetres kHillReach{320};
constexpr std::size_t kMostNeighbours = 14;

// How the height and slopes at one spot vary with those at another, `step` behind it.
cv::Matx33d ReliefKernel(TableVector step) {
  const double rate = std::sqrt(5.) / kUsualBreadth.value, x = step.x.value, y = step.y.value;
  const double far = rate * std::hypot(x, y),
               fall = kUsualRise.value * kUsualRise.value * std::exp(-far);
  const double first = fall * rate * rate / 3 * (1 + far), second = fall * std::pow(rate, 4) / 3;
  return {fall * (1 + far + far * far / 3),
          first * x,
          first * y,
          -first * x,
          first - second * x * x,
          -second * x * y,
          -first * y,
          -second * x * y,
          first - second * y * y};
}

// A base bridges hollows and rocks on creases, so it is never quite the smooth ground.
cv::Matx33d Creases() { return GroundNear({}, 0.8_mm, 0.012).covariance; }

}  // namespace

GroundGuess GroundNear(Millimetres height, Millimetres height_sigma, double slope_sigma) {
  const cv::Vec3d sigmas(height_sigma.value, slope_sigma, slope_sigma);
  return {{height.value, 0, 0}, cv::Matx33d::diag(sigmas.mul(sigmas))};
}

void Relief::Add(const GroundSample& sample) {
  if (sample.is_uneven || IsUnevenNear(sample.at)) ++revision_;
  const auto old = std::ranges::find_if(
      samples_, [&](const GroundSample& one) { return Distance(one.at, sample.at) < kSameSpot; });
  if (old == samples_.end()) return samples_.push_back(sample);
  const Millimetres sigma = sample.ground.HeightSigma();
  if (sigma <= old->ground.HeightSigma() ||
      Abs(sample.ground.Height() - old->ground.Height()) > 4 * sigma + 3_mm)
    *old = sample;
}

bool Relief::IsUnevenNear(TablePoint at) const {
  return std::ranges::any_of(samples_, [&](const GroundSample& one) {
    return one.is_uneven && Distance(one.at, at) < kHillReach;
  });
}

bool Relief::HasUnevenNeighbour(TablePoint at) const {
  return std::ranges::any_of(samples_, [&](const GroundSample& one) {
    return one.is_uneven && Distance(one.at, at) < kHillReach && Distance(one.at, at) >= kSameSpot;
  });
}

bool Relief::IsFlat() const { return std::ranges::none_of(samples_, &GroundSample::is_uneven); }

GroundGuess Relief::Predict(TablePoint at, Millimetres nearest) const {
  const auto distance = [&](const GroundSample* one) { return Distance(one->at, at); };
  std::vector<const GroundSample*> near;
  for (const GroundSample& sample : samples_) {
    if (distance(&sample) >= nearest && distance(&sample) < 2 * kHillReach) near.push_back(&sample);
  }
  std::ranges::sort(near, {}, distance);
  near.resize(std::min(near.size(), kMostNeighbours));
  GroundGuess guess{.covariance = ReliefKernel({}) + Creases()};
  if (near.empty()) return guess;

  const int count = static_cast<int>(near.size());
  cv::Mat1d among(3 * count, 3 * count), with(3 * count, 3), seen(3 * count, 1), weights;
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < count; ++j) {
      cv::Matx33d block = ReliefKernel(near[i]->at - near[j]->at);
      if (i == j) block += near[i]->ground.covariance + Creases();
      cv::Mat(block).copyTo(among({3 * j, 3 * i, 3, 3}));
    }
    cv::Mat(ReliefKernel(near[i]->at - at)).copyTo(with.rowRange(3 * i, 3 * i + 3));
    cv::Mat(near[i]->ground.mean).copyTo(seen.rowRange(3 * i, 3 * i + 3));
  }
  if (!cv::solve(among, with, weights, cv::DECOMP_CHOLESKY)) return guess;
  guess.mean = cv::Mat(weights.t() * seen);
  guess.covariance -= static_cast<cv::Matx33d>(cv::Mat(weights.t() * with));
  return guess;
}

std::string ToBytes(const Relief& relief) {
  std::string text;
  for (const auto& [at, ground, is_uneven] : relief.Samples()) {
    text += fmt::format("{:d} {} {} {} {}\n", is_uneven, at.x.value, at.y.value,
                        fmt::join(ground.mean.val, " "), fmt::join(ground.covariance.val, " "));
  }
  return text;
}

Relief ReliefFromBytes(std::string_view bytes) {
  Relief relief;
  std::istringstream text{std::string(bytes)};
  for (GroundSample sample; text >> sample.is_uneven >> sample.at.x.value >> sample.at.y.value;) {
    for (double& number : sample.ground.mean.val) text >> number;
    for (double& number : sample.ground.covariance.val) text >> number;
    if (text) relief.Add(sample);
  }
  return relief;
}

}  // namespace umpire::calibration
