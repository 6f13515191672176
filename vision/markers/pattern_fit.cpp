#include "vision/markers/pattern_fit.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <opencv2/core.hpp>

namespace umpire::vision {
namespace {

using Unknowns = std::array<double, unknown::kCount>;

// A normal prior on one unknown.
struct Prior {
  int which;
  double mean, sigma;
};

constexpr float kUsualTone = 0.3F;
constexpr float kUsualGround = -0.6F;
constexpr std::array<Prior, 10> kPriors{{{unknown::kShadeX, 0, 0.15},
                                         {unknown::kShadeY, 0, 0.15},
                                         {unknown::kTone, kUsualTone, 0.3},
                                         {unknown::kBeyondLeft, kUsualGround, 0.4},
                                         {unknown::kBeyondRight, kUsualGround, 0.4},
                                         {unknown::kBeyondTop, kUsualGround, 0.4},
                                         {unknown::kBeyondBottom, kUsualGround, 0.4},
                                         {unknown::kShadeXX, 0, 0.04},
                                         {unknown::kShadeXY, 0, 0.04},
                                         {unknown::kShadeYY, 0, 0.04}}};

void AddPriors(const PatternParameters& appearance, double rms_residual, NormalEquations& sums) {
  // Neighbouring pixels err together, so each says less than its residual suggests.
  const double noise = 2 * rms_residual;
  for (const auto& [which, mean, sigma] : kPriors) {
    const double weight = noise * noise / (sigma * sigma);
    sums.normal[which][which] += weight;
    sums.gradient[which] += weight * (mean - appearance.terms[which]);
  }
  for (int i = 0; i < unknown::kCount; ++i) sums.normal[i][i] += 1e-3;
}

// One solve gives the step, and the variances of place, turn and scale.
struct Solution {
  Unknowns step{};
  std::array<double, 4> variance{};
};

std::optional<Solution> SolveStep(NormalEquations& sums, int unknowns) {
  std::array<std::array<double, 5>, unknown::kCount> sides{};
  for (int i = 0; i < unknowns; ++i) sides[i][4] = sums.gradient[i];
  for (int i = 0; i < 4; ++i) sides[i][i] = 1;
  if (!cv::Cholesky(sums.normal[0].data(), sizeof sums.normal[0], unknowns, sides[0].data(),
                    sizeof sides[0], 5)) {
    return std::nullopt;
  }
  Solution solution;
  for (int i = 0; i < unknowns; ++i) solution.step[i] = sides[i][4];
  for (int i = 0; i < 4; ++i) solution.variance[i] = sides[i][i];
  return solution;
}

void TakeStep(const Unknowns& step, PatternParameters& appearance) {
  using namespace unknown;  // NOLINT(google-build-using-namespace): nearly all of them follow.
  const cv::Matx33d change(
      1 + step[kScale] + step[kStretch], step[kShear] - step[kTurn], step[kShiftX],  //
      step[kShear] + step[kTurn], 1 + step[kScale] - step[kStretch], step[kShiftY],  //
      -step[kKeystoneX], -step[kKeystoneY], 1);
  appearance.cells_from_mapping = change * appearance.cells_from_mapping;
  auto& terms = appearance.terms;
  const auto factor = [&](int which) {
    return static_cast<float>(1 + std::clamp(step[which], -0.35, 0.5));
  };
  terms[kBlack] += terms[kGain] * static_cast<float>(step[kBlack]);
  terms[kGain] *= factor(kGain);
  terms[kBlur] = std::max(0.35F, terms[kBlur] * factor(kBlur));
  for (int i = kShadeX; i <= kShadeYY; ++i) terms[i] += static_cast<float>(step[i]);
  terms[kTone] = std::clamp(terms[kTone], -0.9F, 1.0F);
}

// About how far a step moves the black square's edge, in cells.
double EdgeShift(const Unknowns& step, int side) {
  using namespace unknown;  // NOLINT(google-build-using-namespace)
  return std::max({std::abs(step[kShiftX]), std::abs(step[kShiftY]),
                   std::abs(step[kTurn]) * side / 2, std::abs(step[kScale]) * side / 2,
                   std::abs(step[kStretch]) * side / 2, std::abs(step[kShear]) * side / 2});
}

bool HasDiverged(const PatternParameters& appearance, const PixelPatch& patch) {
  const cv::Matx33d& warp = appearance.cells_from_mapping;
  const double area = warp(0, 0) * warp(1, 1) - warp(0, 1) * warp(1, 0);
  const double blur = appearance.terms[unknown::kBlur] * std::min(patch.step_x, patch.step_y);
  return !(std::hypot(warp(0, 2), warp(1, 2)) < 1.6 && area > 0.76 && area < 1.3 && blur < 0.95);
}

double OverexposureOf(const PatternParameters& appearance, const PixelPatch& patch) {
  if (!patch.ceiling) return 1;
  const float ink = appearance.terms[unknown::kBlack] / *patch.ceiling;
  const float paper = ink + appearance.terms[unknown::kGain] / *patch.ceiling;
  // A sharp picture hardly shows how bright its paper is. But its ink does, if the ceiling is
  // white, since paper is at least this many times brighter.
  constexpr float kLeastContrast = 4;
  constexpr float kWhite = 0.72F;
  return std::max({1.0F, paper, *patch.ceiling > kWhite ? kLeastContrast * ink : 0});
}

}  // namespace

PatternFit InitialFit(const PixelPatch& patch, int side) {
  // Paper and ink each cover well over a tenth of any marker.
  std::vector<float> values;
  const float limit = static_cast<float>(side) / 2 + kMarginUsed;
  const std::size_t stride = 1 + patch.x.size() / 128 * 2;
  values.reserve(patch.x.size() / stride + 1);
  for (std::size_t i = 0; i < patch.x.size(); i += stride) {
    if (patch.mask[i] > 0 && std::max(std::abs(patch.x[i]), std::abs(patch.y[i])) < limit) {
      values.push_back(patch.value[i]);
    }
  }
  const auto share_up = [&](double share) {
    if (values.empty()) return 0.0F;
    const auto nth = values.begin() + static_cast<int>(share * static_cast<double>(values.size()));
    std::nth_element(values.begin(), nth, values.end());
    return *nth;
  };
  PatternParameters appearance;
  auto& terms = appearance.terms;
  for (const Prior& expected : kPriors) {
    terms[expected.which] = static_cast<float>(expected.mean);
  }
  const float ink = share_up(0.15);
  const float paper = share_up(0.9) * (patch.ceiling ? 1.5F : 1);
  terms[unknown::kBlack] = std::min(ink, 0.2F * paper);
  terms[unknown::kGain] = std::max(1e-3F, paper - terms[unknown::kBlack]);
  terms[unknown::kBlur] = std::max(0.7F, 0.22F / std::max(patch.step_x, patch.step_y));
  return {.appearance = appearance, .rms_residual = 0.13};
}

std::optional<PatternFit> FitPattern(const PixelPatch& patch, const calibration::MarkerCells& cells,
                                     const PatternFit& start, WarpModel freedom,
                                     double near_enough) {
  const bool rough = freedom == WarpModel::kRough;
  const int unknowns = static_cast<int>(freedom);
  PatternFit fit = start;
  for (int round = 0; round < (rough ? 4 : 8); ++round) {
    const double outlier = std::max(rough ? 0.35 : 0.15, 3.5 * fit.rms_residual);
    NormalEquations sums =
        Linearise(patch, cells, fit.appearance, unknowns, static_cast<float>(outlier));
    if (!(sums.weight > unknowns)) return std::nullopt;
    fit.rms_residual = std::sqrt(sums.squares / sums.weight);

    AddPriors(fit.appearance, fit.rms_residual, sums);
    const auto solution = SolveStep(sums, unknowns);
    if (!solution) return std::nullopt;
    const double explained =
        std::clamp(std::inner_product(sums.gradient.begin(), sums.gradient.end(),
                                      solution->step.begin(), 0.0) /
                       sums.squares,
                   0.0, 1.0);
    fit.rms_residual *= std::sqrt(1 - std::min(explained, 0.5));
    TakeStep(solution->step, fit.appearance);
    if (HasDiverged(fit.appearance, patch)) return std::nullopt;

    fit.overexposure = OverexposureOf(fit.appearance, patch);
    const auto& variance = solution->variance;
    fit.place_sigma = fit.rms_residual * std::sqrt((variance[0] + variance[1]) / 2);
    fit.turn_sigma = fit.rms_residual * std::sqrt(variance[unknown::kTurn]);
    fit.scale_sigma = fit.rms_residual * std::sqrt(variance[unknown::kScale]);
    const bool placed =
        EdgeShift(solution->step, cells.side) < std::max(near_enough, 2.5 * fit.place_sigma);
    // A marker can be in place from the start, while its light and blur are still far out.
    if (placed && (freedom <= WarpModel::kPlace || explained < 0.5)) break;
  }
  return fit;
}

std::optional<calibration::MarkerDetection> ViewOf(const PatternFit& fit, const Code& code,
                                                   const CellMapping& mapping) {
  // Demosaicing, sharpening and JPEG make neighbouring pixels err together, which the scatter of
  // single pixels does not show. The factor is measured on rendered scenes.
  // In a soft or enlarged picture they do so over the whole width of the blur.
  const double shared_noise = 1.7 * std::max(1.0F, fit.appearance.terms[unknown::kBlur] / 0.9F);
  const cv::Matx33d mapping_from_cells = fit.appearance.cells_from_mapping.inv();
  const auto pixel_of = [&](double x, double y) {
    const cv::Vec3d at = mapping_from_cells * cv::Vec3d(x, y, 1);
    return mapping.to_pixel({at[0] / at[2], at[1] / at[2]});
  };
  const auto centre = pixel_of(0, 0);
  if (!centre) return std::nullopt;
  const double side = code.cells.side;
  calibration::MarkerDetection view{.marker = code.marker,
                                    .centre = *centre,
                                    .place_sigma = shared_noise * fit.place_sigma / side,
                                    .size_sigma = shared_noise * fit.scale_sigma,
                                    .facing_sigma = FromRadians(shared_noise * fit.turn_sigma),
                                    .overexposure = fit.overexposure};
  constexpr std::array<CellPoint, 4> kEdges{{{0, -0.5}, {0.5, 0}, {0, 0.5}, {-0.5, 0}}};
  for (int i = 0; i < 4; ++i) {
    const CellPoint edge = kEdges[(i + code.quarter_turns) % 4];
    const auto pixel = pixel_of(edge.x * side, edge.y * side);
    if (!pixel) return std::nullopt;
    view.edges[i] = *pixel;
  }
  return view;
}

}  // namespace umpire::vision
