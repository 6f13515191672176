#include "calibration/table_fit/table_fit.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "calibration/solver/camera_problem.h"

namespace umpire::calibration {
namespace {

// The parameters that follow the camera's terms.
enum : std::size_t {
  kAnchorScale = term::kCount,
  kPieceScale,
  kWidthScale,
  kDepthScale,
  kAnchorSlant,
  kPieceSlant
};

using Parameters = std::span<const double>;
using Residuals = std::span<double>;

// One turned, curled or half-hidden marker must not bend the lens.
constexpr double kFacingCauchyScale = 3;
constexpr double kShapeCauchyScale = 4;

// Anchors keep their distance from the table's edges when its size changes.
TableVector FromSouthWestAnchor(const TableEvidence& evidence, TablePoint stated) {
  TablePoint least = stated;
  for (const AnchorEvidence& anchor : evidence.anchors) {
    least = {std::min(least.x, anchor.stated.pose.at.x),
             std::min(least.y, anchor.stated.pose.at.y)};
  }
  return stated - least;
}

TablePoint Stretched(TablePoint stated, TableVector reach, double width_scale, double depth_scale) {
  return stated + TableVector{reach.x * (width_scale - 1), reach.y * (depth_scale - 1)};
}

// An anchor's true place is an unknown with a normal prior, so it is marginalised out, and leaves
// its variance added to that of the reading.
ResidualBlock PlaceResiduals(const AnchorEvidence& anchor, TableVector reach,
                             const TableFit& start) {
  constexpr Millimetres kLeastSigma{0.03};
  const Millimetres sigma{std::hypot(anchor.place_sigma->value,
                                     anchor.view.place_sigma * anchor.stated.size.value,
                                     kLeastSigma.value)};
  return {2, [&anchor, &start, reach, sigma](Parameters change, Residuals residuals) {
            const auto seen = Locate(PerturbedCamera(start.fitted.camera, change),
                                     anchor.view.centre, kCardThickness);
            if (!seen) return false;
            const TableVector residual = *seen - Stretched(anchor.stated.pose.at, reach,
                                                           start.width_scale + change[kWidthScale],
                                                           start.depth_scale + change[kDepthScale]);
            residuals[0] = residual.x / sigma;
            residuals[1] = residual.y / sigma;
            return true;
          }};
}

ResidualBlock FacingResidual(const AnchorEvidence& anchor, const Camera& start) {
  const Degrees sigma{std::hypot(anchor.facing_sigma->value, anchor.view.facing_sigma.value)};
  return {1,
          [&anchor, &start, sigma](Parameters change, Residuals residuals) {
            const auto flat =
                BackProjectMarker(PerturbedCamera(start, change), anchor.view, kCardThickness);
            if (flat)
              residuals[0] = TurnBetween(anchor.stated.pose.facing, flat->pose.facing) / sigma;
            return flat.has_value();
          },
          kFacingCauchyScale};
}

// The marker is a square of its size, times `scale` and the change in the parameter `scale_term`.
ResidualBlock ShapeResiduals(const PieceEvidence& marker, double noise, double scale,
                             std::size_t scale_term, const Camera& start) {
  const double sigma = noise * ShapeSigma(marker.view);
  const Foreshortening slant = ForeshorteningOf(marker.view);
  const std::size_t slant_term = scale_term == kAnchorScale ? kAnchorSlant : kPieceSlant;
  return {3,
          [=, &start](Parameters change, Residuals residuals) {
            const auto flat =
                BackProjectMarker(PerturbedCamera(start, change), marker.view, marker.height);
            if (!flat) return false;
            const Millimetres size = marker.size * (scale + change[scale_term]);
            residuals[0] = std::log(flat->size / size) / (kSizeNoise * sigma);
            residuals[1] = (flat->stretch - change[slant_term] * slant.stretch) / sigma;
            residuals[2] = (flat->shear - change[slant_term] * slant.shear) / sigma;
            return true;
          },
          kShapeCauchyScale};
}

ResidualBlock TapeAndPrinterPriors(const TableEvidence& evidence, const TableFit& start) {
  return {7, [&](Parameters change, Residuals residuals) {
            const Millimetres height = start.fitted.camera.height + Millimetres{change[term::kUp]};
            const double anchor_scale = start.fitted.print_scale + change[kAnchorScale];
            residuals[0] = (height - evidence.camera_height.value_or(height)) / kTapeSigma;
            residuals[1] = (anchor_scale - evidence.print_scale) / PrintScaleSigma(evidence);
            residuals[2] = start.fitted.base_print_scale + change[kPieceScale] - anchor_scale;
            residuals[3] = start.width_scale + change[kWidthScale] - 1;
            residuals[4] = start.depth_scale + change[kDepthScale] - 1;
            residuals[5] = change[kAnchorSlant] / kSlantBiasSigma;
            residuals[6] = change[kPieceSlant] / kSlantBiasSigma;
            return true;
          }};
}

// Refers to both of its arguments.
LeastSquaresProblem TableProblem(const TableEvidence& evidence, const TableFit& start) {
  const FittedCamera& fitted = start.fitted;
  LeastSquaresProblem problem = CameraProblem(fitted.camera, PriorFor(evidence));
  const double table_scale = evidence.table_size_free ? 1 : 0;
  problem.scales.insert(problem.scales.end(), {1, 1, table_scale, table_scale, 1, 1});
  std::vector<ResidualBlock>& blocks = problem.blocks;
  blocks.push_back(TapeAndPrinterPriors(evidence, start));
  for (const AnchorEvidence& anchor : evidence.anchors) {
    if (anchor.place_sigma) {
      blocks.push_back(
          PlaceResiduals(anchor, FromSouthWestAnchor(evidence, anchor.stated.pose.at), start));
    }
    if (anchor.facing_sigma) blocks.push_back(FacingResidual(anchor, fitted.camera));
    blocks.push_back(ShapeResiduals({anchor.view, anchor.stated.size, kCardThickness},
                                    evidence.shape_noise, fitted.print_scale, kAnchorScale,
                                    fitted.camera));
  }
  for (const PieceEvidence& piece : evidence.pieces) {
    blocks.push_back(ShapeResiduals(piece, evidence.shape_noise, fitted.base_print_scale,
                                    kPieceScale, fitted.camera));
  }
  return problem;
}

double MedianPieceScale(const TableEvidence& evidence, const Camera& camera) {
  std::vector<double> scales;
  for (const PieceEvidence& piece : evidence.pieces) {
    if (const auto flat = BackProjectMarker(camera, piece.view, piece.height))
      scales.push_back(flat->size / piece.size);
  }
  std::ranges::sort(scales);
  return scales.empty() ? evidence.print_scale : scales[scales.size() / 2];
}

}  // namespace

LensPrior PriorFor(const TableEvidence& evidence) {
  const Lens& lens = evidence.lens;
  const Pixels side{static_cast<double>(std::max(lens.width, lens.height))};
  const double aspect = evidence.aspect_free ? 0.15 : 3e-4;
  switch (evidence.lens_trust) {
    case LensTrust::kUnusual:
      return {lens, 0.5, aspect, side * 0.1, 0.3, 0.3, 3e-3, 0.15};
    case LensTrust::kGuessed:
      return {lens, 0.35, aspect, side * 0.006, 0.15, 0.15, 5e-4, 0.03};
    case LensTrust::kMeasured:
      return {lens, 0.004, 1e-4, side * 0.001, 5e-4, 5e-4, 1e-4, 1e-4};
    case LensTrust::kFixed:
      break;
  }
  return {lens};
}

double ShapeSigma(const MarkerDetection& view) {
  constexpr double kFlatness = 3e-4;  // No paper lies quite flat.
  return std::hypot(view.size_sigma * (1 + 3 * (1 - view.visible)), kFlatness);
}

std::optional<TableFit> FitTable(const TableEvidence& evidence, const Camera& start) {
  TableFit fit{.fitted = {.camera = start,
                          .print_scale = evidence.print_scale,
                          .base_print_scale = MedianPieceScale(evidence, start)}};
  const std::optional<LeastSquaresSolution> solution = Solve(TableProblem(evidence, fit));
  if (!solution) return std::nullopt;
  const std::vector<double>& change = solution->parameters;
  fit.chi_squared = solution->chi_squared;
  fit.fitted.camera = PerturbedCamera(start, change);
  fit.fitted.print_scale += change[kAnchorScale];
  fit.fitted.base_print_scale += change[kPieceScale];
  fit.width_scale += change[kWidthScale];
  fit.depth_scale += change[kDepthScale];
  for (const AnchorEvidence& anchor : evidence.anchors) {
    const Pose seen =
        BackProjectMarker(fit.fitted.camera, anchor.view, kCardThickness).value().pose;
    const TablePoint stated = anchor.stated.pose.at;
    fit.fitted.anchors.push_back({anchor.stated.marker, seen, anchor.stated.size});
    fit.anchor_residuals.push_back(seen.at - Stretched(stated,
                                                       FromSouthWestAnchor(evidence, stated),
                                                       fit.width_scale, fit.depth_scale));
  }
  return fit;
}

std::optional<CameraCovariance> TableFitCovariance(const TableEvidence& evidence,
                                                   const TableFit& fit) {
  return CovarianceOfCamera(TableProblem(evidence, fit));
}

double EstimateShapeNoise(const std::vector<PieceEvidence>& pieces, const Camera& camera) {
  std::vector<double> radii;
  for (const PieceEvidence& piece : pieces) {
    if (const auto flat = BackProjectMarker(camera, piece.view, piece.height))
      radii.push_back(std::hypot(flat->stretch, flat->shear) / ShapeSigma(piece.view));
  }
  if (radii.size() < 5) return 1;
  std::ranges::sort(radii);
  constexpr double kRayleighMedian = 1.177;
  return std::max(1.0, radii[radii.size() / 2] / kRayleighMedian);
}

Lens GuessedLens(int width, int height) {
  return PlainLens(width, height, {0.75 * std::max(width, height)});
}

}  // namespace umpire::calibration
