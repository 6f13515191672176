#include "calibration/table_fit/table_fit.h"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

namespace umpire::calibration {
namespace {

// The unknowns that follow the camera's terms.
enum : std::size_t {
  kAnchorScale = term::kCount,
  kPieceScale,
  kWidthScale,
  kDepthScale,
  kUnknowns
};

using Step = cv::Vec<double, kUnknowns>;
using Normal = cv::Matx<double, kUnknowns, kUnknowns>;
using Residuals = std::vector<double>;

// How far a lens may be from the one that the evidence starts with, as standard deviations. The
// focal length and the centre are shares of the focal length and of the picture's longer side.
struct LensSigmas {
  double focal, centre, k1, k2, tangential, k3;
};

LensSigmas SigmasFor(LensTrust trust) {
  if (trust == LensTrust::kGuessed) return {0.35, 0.006, 0.15, 0.15, 5e-4, 0.03};
  if (trust == LensTrust::kMeasured) return {0.004, 0.001, 5e-4, 5e-4, 1e-4, 1e-4};
  return {1e-7, 1e-7, 1e-7, 1e-7, 1e-7, 1e-7};
}

TableFit Stepped(TableFit fit, const Step& step) {
  CameraChange change{};
  std::copy_n(step.val, change.size(), change.begin());
  fit.fitted.camera = Changed(fit.fitted.camera, change);
  fit.anchor_scale += step[kAnchorScale];
  fit.piece_scale += step[kPieceScale];
  fit.width_scale += step[kWidthScale];
  fit.depth_scale += step[kDepthScale];
  return fit;
}

// The root of Cauchy's loss: one curled or half-hidden marker must not bend the lens.
double Tempered(double residual) {
  constexpr double kKnee = 3;
  return std::copysign(kKnee * std::sqrt(std::log1p(residual * residual / (kKnee * kKnee))),
                       residual);
}

double ShapeSigma(const TableEvidence& evidence, const MarkerView& view) {
  constexpr double kFlatness = 3e-4;  // No paper lies quite flat.
  return evidence.shape_noise *
         std::hypot(view.size_sigma * (1 + 3 * (1 - view.visible)), kFlatness);
}

void AddShape(const FlatMarker& flat, Millimetres size, double sigma, Residuals& residuals) {
  // Size, unlike shape, also changes with focus and exposure across the picture.
  constexpr double kSizeNoise = 1.15;
  residuals.push_back(Tempered(std::log(flat.size / size) / (kSizeNoise * sigma)));
  residuals.push_back(Tempered(flat.stretch / sigma));
  residuals.push_back(Tempered(flat.shear / sigma));
}

void AddPriors(const TableEvidence& evidence, const TableFit& fit, Residuals& residuals) {
  const Lens& lens = fit.fitted.camera.lens;
  const Lens& stated = evidence.lens;
  const LensSigmas sigma = SigmasFor(evidence.lens_trust);
  const double centre_sigma = sigma.centre * std::max(lens.width, lens.height);
  const auto bent = [&](int i) { return lens.distortion[i] - stated.distortion[i]; };
  constexpr Millimetres kTapeSigma{10};
  const double print_sigma = evidence.print_scale_free ? 1 : 0.003;
  const double table_sigma = evidence.table_size_free ? 1 : 1e-7;
  const Millimetres height = fit.fitted.camera.height;
  residuals.insert(
      residuals.end(),
      {std::log(lens.fx / stated.fx) / sigma.focal,
       (lens.centre.u - stated.centre.u) / centre_sigma,
       (lens.centre.v - stated.centre.v) / centre_sigma, bent(0) / sigma.k1, bent(1) / sigma.k2,
       bent(2) / sigma.tangential, bent(3) / sigma.tangential, bent(4) / sigma.k3,
       (height - evidence.camera_height.value_or(height)) / kTapeSigma,
       (fit.anchor_scale - evidence.print_scale) / print_sigma, fit.piece_scale - fit.anchor_scale,
       (fit.width_scale - 1) / table_sigma, (fit.depth_scale - 1) / table_sigma});
}

// Anchors keep their distance from the table's edges when its size changes.
TablePoint StretchedPlace(const TableEvidence& evidence, const TableFit& fit, TablePoint stated) {
  TablePoint least = stated;
  for (const AnchorEvidence& anchor : evidence.anchors) {
    least = {std::min(least.x, anchor.stated.pose.at.x),
             std::min(least.y, anchor.stated.pose.at.y)};
  }
  return least + TableVector{(stated.x - least.x) * fit.width_scale,
                             (stated.y - least.y) * fit.depth_scale};
}

// Each in its own standard deviations. An anchor's true place is an unknown with a normal prior,
// so it drops out, and leaves its doubt added to that of the reading.
std::optional<Residuals> ResidualsOf(const TableEvidence& evidence, const TableFit& fit) {
  if (!(fit.anchor_scale > 0 && fit.piece_scale > 0)) return std::nullopt;
  Residuals residuals;
  for (const auto& [stated, view, place_sigma, facing_sigma] : evidence.anchors) {
    const auto flat = Flatten(fit.fitted.camera, view, kCardThickness);
    if (!flat) return std::nullopt;
    constexpr double kLeastSigma = 0.03;  // Millimetres.
    const double sigma =
        std::hypot(place_sigma.value, view.place_sigma * stated.size.value, kLeastSigma);
    const TableVector astray = flat->pose.at - StretchedPlace(evidence, fit, stated.pose.at);
    residuals.push_back(astray.x.value / sigma);
    residuals.push_back(astray.y.value / sigma);
    residuals.push_back(Tempered(TurnBetween(stated.pose.facing, flat->pose.facing).value /
                                 std::hypot(facing_sigma.value, view.facing_sigma.value)));
    AddShape(*flat, stated.size * fit.anchor_scale, ShapeSigma(evidence, view), residuals);
  }
  for (const auto& [view, size, height] : evidence.pieces) {
    const auto flat = Flatten(fit.fitted.camera, view, height);
    if (!flat) return std::nullopt;
    AddShape(*flat, size * fit.piece_scale, ShapeSigma(evidence, view), residuals);
  }
  AddPriors(evidence, fit, residuals);
  return residuals;
}

double CostOf(const Residuals& residuals) {
  double cost = 0;
  for (const double residual : residuals) cost += residual * residual;
  return cost;
}

struct Linearised {
  Normal normal;
  Step gradient;
};

Linearised LineariseAt(const TableEvidence& evidence, const TableFit& fit, const Residuals& here) {
  constexpr double kNudge = 1e-7;
  std::vector<Step> rows(here.size());
  for (int k = 0; k < Step::channels; ++k) {
    Step nudge;
    nudge[k] = kNudge;
    const Residuals there = ResidualsOf(evidence, Stepped(fit, nudge)).value_or(here);
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i][k] = (there[i] - here[i]) / kNudge;
  }
  Linearised sums;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    sums.normal += rows[i] * rows[i].t();
    sums.gradient -= rows[i] * here[i];
  }
  return sums;
}

// The unknowns' units differ by many powers of ten, so the diagonal is scaled to one first.
Normal DampedInverse(const Normal& normal, double damping) {
  Step scale;
  for (int i = 0; i < Step::channels; ++i) scale[i] = 1 / std::sqrt(normal(i, i) + 1e-12);
  const Normal scales = scale * scale.t();
  const Normal scaled = normal.mul(scales) + Normal::eye() * (damping + 1e-13);
  return scaled.inv(cv::DECOMP_CHOLESKY).mul(scales);
}

double ShapeScatter(const TableEvidence& evidence, const Camera& camera) {
  std::vector<double> sizes;
  for (const PieceEvidence& piece : evidence.pieces) {
    if (const auto flat = Flatten(camera, piece.view, piece.height)) {
      sizes.push_back(std::hypot(flat->stretch, flat->shear) / ShapeSigma(evidence, piece.view));
    }
  }
  if (sizes.size() < 5) return 1;
  std::ranges::sort(sizes);
  constexpr double kMedianRadius = 1.177;  // Of a round normal distribution.
  return sizes[sizes.size() / 2] / kMedianRadius;
}

double MedianPieceScale(const TableEvidence& evidence, const Camera& camera) {
  std::vector<double> scales;
  for (const PieceEvidence& piece : evidence.pieces) {
    if (const auto flat = Flatten(camera, piece.view, piece.height))
      scales.push_back(flat->size / piece.size);
  }
  std::ranges::sort(scales);
  return scales.empty() ? evidence.print_scale : scales[scales.size() / 2];
}

void Conclude(const TableEvidence& evidence, const Normal& normal, TableFit& fit) {
  const Normal covariance = DampedInverse(normal, 0);
  FittedCamera& fitted = fit.fitted;
  for (std::size_t i = 0; i < term::kCount; ++i) {
    std::copy_n(&covariance.val[i * kUnknowns], term::kCount, fitted.covariance[i].begin());
  }
  for (const AnchorEvidence& anchor : evidence.anchors) {
    const auto flat = Flatten(fitted.camera, anchor.view, kCardThickness);
    fitted.anchors.push_back({anchor.stated.marker, flat->pose, anchor.stated.size});
  }
  fitted.print_scale = fit.anchor_scale;
  fitted.base_print_scale = fit.piece_scale;
  fit.shape_scatter = ShapeScatter(evidence, fitted.camera);
}

}  // namespace

std::optional<TableFit> FitTable(const TableEvidence& evidence, const Camera& start) {
  TableFit fit{.fitted = {start}, .anchor_scale = evidence.print_scale};
  fit.piece_scale = MedianPieceScale(evidence, start);
  auto residuals = ResidualsOf(evidence, fit);
  if (!residuals) return std::nullopt;
  fit.cost = CostOf(*residuals);
  if (!std::isfinite(fit.cost)) return std::nullopt;
  Linearised sums = LineariseAt(evidence, fit, *residuals);
  double damping = 1e-7;
  for (int round = 0; round < 150 && damping < 1e3; ++round) {
    const Step step = DampedInverse(sums.normal, damping) * sums.gradient;
    TableFit next = Stepped(fit, step);
    residuals = ResidualsOf(evidence, next);
    if (!residuals || !(CostOf(*residuals) < fit.cost)) {
      damping *= 10;
      continue;
    }
    next.cost = CostOf(*residuals);
    const bool settled = fit.cost - next.cost < 0.02 && damping < 1e-6;
    fit = next;
    if (settled) break;
    sums = LineariseAt(evidence, fit, *residuals);
    damping /= 10;
  }
  Conclude(evidence, sums.normal, fit);
  return fit;
}

}  // namespace umpire::calibration
