#include "calibration/bundle/bundle.h"

#include <algorithm>
#include <cmath>

namespace umpire::calibration {
namespace {

// Cameras that were fitted apart disagree at first, and that must not be taken for height.
constexpr std::array kSlackInEachRound{4_mm, 1_mm, 0.2_mm, 0_mm};
constexpr double kDisputedChiSquared = 70;
constexpr double kPieceCauchyScale = 5;

// The lens, the tape and the printer. Two cameras see one print alike, but for their blur.
ResidualBlock StatedOfCamera(const CameraToAdjust& camera, const Rig& rig, std::size_t index) {
  constexpr double kScaleBetweenCameras = 0.001;
  const RigCamera own = rig.cameras[index], first = rig.cameras.front();
  const ResidualBlock lens = CameraProblem(own.camera, PriorFor(camera.evidence)).blocks.front();
  return {lens.size + 5,
          [=, &stated = camera.evidence](std::span<const double> terms, std::span<double> out) {
            const std::span change = terms.subspan(kRigTerms * index);
            const RigCamera now = Perturbed(own, change), leader = Perturbed(first, terms);
            out[0] =
                (now.camera.height - stated.camera_height.value_or(now.camera.height)) / kTapeSigma;
            out[1] = index == 0 ? (now.print_scale - stated.print_scale) / PrintScaleSigma(stated)
                                : (now.print_scale - leader.print_scale) / kScaleBetweenCameras;
            out[2] = now.base_print_scale - now.print_scale;
            out[3] = (now.base_print_scale - leader.base_print_scale) / kScaleBetweenCameras;
            out[4] = now.slant_bias / kSlantBiasSigma;
            return lens.evaluate(change, out.subspan(5));
          }};
}

LeastSquaresProblem BundleProblem(std::span<const CameraToAdjust> cameras, const Rig& rig,
                                  const std::vector<PieceFit>& fits) {
  LeastSquaresProblem problem;
  for (std::size_t i = 0; i < cameras.size(); ++i) {
    std::ranges::copy(CameraProblem(rig.cameras[i].camera, PriorFor(cameras[i].evidence)).scales,
                      std::back_inserter(problem.scales));
    problem.scales.insert(problem.scales.end(), {1, 1, 1});
    problem.blocks.push_back(StatedOfCamera(cameras[i], rig, i));
  }
  for (const PieceFit& fit : fits) {
    problem.blocks.push_back(fit.ResidualsOfCameras(rig));
    problem.blocks.back().cauchy_scale = kPieceCauchyScale;
  }
  return problem;
}

// Two lines of sight to one piece miss each other by what the lens models lack.
Millimetres RoughnessShownBy(std::vector<Millimetres> misses,
                             std::span<const PieceInViews> pieces) {
  constexpr double kMedianAbsoluteNormal = 0.6745;
  if (misses.size() < 5) return {};
  std::vector<Millimetres> noises;
  for (const PieceInViews& piece : pieces)
    noises.push_back(piece.size * piece.readings.front().view.place_sigma);
  std::ranges::sort(misses);
  std::ranges::sort(noises);
  const Millimetres all = std::min(misses[misses.size() / 2] / kMedianAbsoluteNormal, 1_mm),
                    noise = noises[noises.size() / 2];
  return {std::sqrt(std::max(0., all.value * all.value - noise.value * noise.value))};
}

// Fits each piece to the cameras as they are, and learns the ground from them.
std::vector<PieceFit> FitPieces(std::span<const PieceInViews> pieces, const Relief& known,
                                Bundle& bundle, Millimetres& roughness) {
  std::vector<PieceFit> fits;
  std::vector<Millimetres> misses;
  Relief learnt = known;
  bundle.disputed.clear();
  for (const PieceInViews& piece : pieces) {
    const std::optional<OwnFooting> own = FindOwnFooting(piece, bundle.rig, bundle.relief);
    bundle.disputed.push_back(!own || IsDisputed(piece, *own));
    if (bundle.disputed.back()) continue;
    if (IsShared(piece) && !piece.anchor) misses.push_back(own->free.Miss());
    if (own->sample) learnt.Add(*own->sample);
    if (own->is_level || IsShared(piece)) fits.push_back(own->fit);
  }
  bundle.relief = std::move(learnt);
  roughness = RoughnessShownBy(misses, pieces);
  return fits;
}

}  // namespace

bool IsShared(const PieceInViews& piece) {
  return std::ranges::any_of(piece.readings, [&](const PieceReading& one) {
    return one.camera != piece.readings.front().camera;
  });
}

bool IsDisputed(const PieceInViews& piece, const OwnFooting& own) {
  return IsShared(piece) && !piece.anchor && own.free.ChiSquared() > kDisputedChiSquared;
}

Rig RigOf(const FittedCamera& fitted, double shape_noise) {
  cv::Mat1d covariance(kRigTerms, kRigTerms, 0.);
  for (int row = 0; row < std::ssize(fitted.covariance); ++row)
    std::ranges::copy(fitted.covariance.at(row), covariance[row]);
  return {{{fitted.camera, fitted.print_scale, fitted.base_print_scale, shape_noise}},
          SquareRootOf(covariance)};
}

std::optional<Bundle> AdjustBundle(std::span<const CameraToAdjust> cameras,
                                   std::span<const PieceInViews> pieces, const Relief& known) {
  Bundle bundle{.relief = known};
  Rig& rig = bundle.rig;
  for (const auto& [start, evidence] : cameras) {
    rig.cameras.push_back(
        {start.camera, start.print_scale, start.base_print_scale, evidence.shape_noise});
  }
  Millimetres shown;
  for (const Millimetres slack : kSlackInEachRound) {
    rig.roughness = std::max({Rig().roughness, shown, cameras.size() > 1 ? slack : 0_mm});
    const auto solution =
        Solve(BundleProblem(cameras, rig, FitPieces(pieces, known, bundle, shown)));
    if (!solution) return std::nullopt;
    for (std::size_t i = 0; i < cameras.size(); ++i) {
      rig.cameras[i] =
          Perturbed(rig.cameras[i], std::span(solution->parameters).subspan(kRigTerms * i));
    }
  }
  const auto covariance =
      CovarianceAtStart(BundleProblem(cameras, rig, FitPieces(pieces, known, bundle, shown)));
  if (!covariance) return std::nullopt;
  rig.spread = SquareRootOf(*covariance);
  for (int i = 0; i < std::ssize(cameras); ++i) {
    const RigCamera& one = rig.cameras[i];
    FittedCamera fitted{
        one.camera, {}, cameras[i].start.anchors, one.print_scale, one.base_print_scale};
    for (int row = 0; row < std::ssize(fitted.covariance); ++row) {
      std::copy_n(&(*covariance)(kRigTerms * i + row, kRigTerms * i), term::kCount,
                  fitted.covariance.at(row).begin());
    }
    for (Anchor& anchor : fitted.anchors) {
      const auto pixel = Project(cameras[i].start.camera, anchor.pose.at, kCardThickness);
      if (pixel)
        anchor.pose.at = Locate(one.camera, *pixel, kCardThickness).value_or(anchor.pose.at);
    }
    bundle.cameras.push_back(fitted);
  }
  return bundle;
}

}  // namespace umpire::calibration
