#include "vision/markers/large_marker.h"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>

namespace umpire::vision {
namespace {

using calibration::MarkerCells;
using calibration::MarkerDetection;

constexpr double kCorePatchPixels = 3.6;  // In a cell, after merging.
constexpr double kCorePatchMargin = 0.9;  // In cells.
constexpr float kCoreRadius = 0.28F;      // In cells.
constexpr float kThinMargin = 0.25F;      // The most of the margin that a fit counts on, in cells.

// Grey levels from 0 to 1. A cell of the black square has the mean of its middle. One of the margin
// has its brightest pixel, which is paper however thinly that is cut.
CellGrid<float> CellCores(const PixelPatch& patch, const PatternParameters& appearance, int side) {
  const float radius = std::max(kCoreRadius, 0.6F * std::max(patch.step_x, patch.step_y));
  CellGrid<float> cores;
  CellGrid<int> counts;
  for (std::size_t i = 0; i < patch.x.size(); ++i) {
    const cv::Point2f at = CellOfPixel(patch, i, appearance, side);
    const int column = cvRound(at.x);
    const int row = cvRound(at.y);
    if (patch.mask[i] == 0 || std::min(row, column) < -1 || std::max(row, column) > side) continue;
    const float level = std::sqrt(patch.value[i]);
    if (std::min(row, column) < 0 || std::max(row, column) == side) {
      cores(row, column) = std::max(cores(row, column), level);
    } else if (std::abs(at.x - static_cast<float>(column)) < radius &&
               std::abs(at.y - static_cast<float>(row)) < radius) {
      cores(row, column) +=
          (level - cores(row, column)) / static_cast<float>(++counts(row, column));
    }
  }
  return cores;
}

// How well the cores agree with one pattern, in shares of the contrast.
struct CoreAgreement {
  double worst_residual = 1, rms_residual = 1;
  int margin_gaps = 0;  // Places along the border with no paper beside them.
};

// Least squares of ink, contrast and a slope of the light, over the black square.
CoreAgreement AgreementWith(const CellGrid<float>& cores, const MarkerCells& cells) {
  const int side = cells.side;
  const auto regressors = [&](int row, int column) {
    return cv::Vec4d(cells.IsWhite(row, column) ? 1 : 0, 1, row, column);
  };
  cv::Matx44d normal;
  cv::Vec4d moments;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      normal += regressors(row, column) * regressors(row, column).t();
      moments += regressors(row, column) * cores(row, column);
    }
  }
  const cv::Vec4d light = normal.solve(moments, cv::DECOMP_CHOLESKY);
  const double contrast = light[0];
  if (!(contrast > 0.02)) return {};
  CoreAgreement agreement{0, 0};
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      const double residual = (cores(row, column) - light.dot(regressors(row, column))) / contrast;
      // Paper that is brighter than the rest is no more like ink.
      const double towards_other = cells.IsWhite(row, column) ? -residual : residual;
      agreement.worst_residual = std::max(agreement.worst_residual, towards_other);
      agreement.rms_residual += residual * residual;
    }
  }
  agreement.rms_residual = std::sqrt(agreement.rms_residual) / side;
  for (int i = 0; i < side; ++i) {
    for (const float step : {cores(-1, i) - cores(0, i), cores(side, i) - cores(side - 1, i),
                             cores(i, -1) - cores(i, 0), cores(i, side) - cores(i, side - 1)}) {
      agreement.margin_gaps += step < 0.3 * contrast ? 1 : 0;
    }
  }
  return agreement;
}

PixelPatch WithThinMargin(PixelPatch patch, const PatternParameters& appearance, int side) {
  const float middle = static_cast<float>(side - 1) / 2;
  for (std::size_t i = 0; i < patch.x.size(); ++i) {
    const cv::Point2f at = CellOfPixel(patch, i, appearance, side);
    if (std::max(std::abs(at.x - middle), std::abs(at.y - middle)) > middle + 0.5F + kThinMargin)
      patch.mask[i] = 0;
  }
  return patch;
}

// The inner edges, which face both ways, keep spread ink from passing for a larger marker.
std::optional<PatternFit> FitFlawedPattern(const PixelPatch& patch, const MarkerCells& cells,
                                           WarpModel freedom) {
  const PixelPatch trimmed = WithThinMargin(patch, {}, cells.side);
  const auto rough =
      FitPattern(trimmed, cells, InitialFit(trimmed, cells.side), WarpModel::kRough, 0.1);
  if (!rough) return std::nullopt;
  return FitPattern(WithThinMargin(patch, rough->appearance, cells.side), cells, *rough, freedom,
                    0.01);
}

// A flaw runs along a whole edge, so it does not average out over the pixels as noise does.
// `error` is what is left of it, as a share of the side.
std::optional<MarkerDetection> WithFlaws(std::optional<MarkerDetection> view, double error) {
  if (!view) return std::nullopt;
  view->place_sigma = std::hypot(view->place_sigma, error);
  view->size_sigma = std::hypot(view->size_sigma, 2 * error);
  view->facing_sigma = {std::hypot(view->facing_sigma.value, FromRadians(2 * error).value)};
  return view;
}

constexpr double kErrorOfAFit = 0.004;

}  // namespace

std::optional<MarkerDetection> ReadLargeMarker(const cv::Mat& grey, const CellMapping& mapping,
                                               const CodeSets& code_sets, WarpModel freedom) {
  const int side = code_sets.expected.front().cells.side;
  const auto patch = ExtractPatch(grey, mapping, side / 2.0 + kCorePatchMargin, kCorePatchPixels);
  if (!patch || std::max(patch->step_x, patch->step_y) > 1 / kLargeCellPixels) return std::nullopt;
  const CellGrid<float> cores = CellCores(*patch, {}, side);
  const Code* code = GuessCodes(cores, code_sets.expected)[0].code;
  if (code == nullptr) return std::nullopt;
  // The fit will centre the cells better, so before it they are allowed more.
  const CoreAgreement before = AgreementWith(cores, code->cells);
  if (before.worst_residual > 0.6 || before.margin_gaps > 4) return std::nullopt;
  const auto fit = FitFlawedPattern(*patch, code->cells, freedom);
  if (!fit) return std::nullopt;
  const CoreAgreement after = AgreementWith(CellCores(*patch, fit->appearance, side), code->cells);
  if (after.worst_residual > 0.38 || after.rms_residual > 0.15 || after.margin_gaps > 2)
    return std::nullopt;
  return WithFlaws(ViewOf(*fit, *code, mapping), kErrorOfAFit);
}

std::optional<MarkerDetection> MeasureDecodedMarker(const cv::Mat& grey, const CellMapping& mapping,
                                                    const Code& code) {
  const int side = code.cells.side;
  const auto patch = ExtractPatch(grey, mapping, side / 2.0 + kCorePatchMargin, kCorePatchPixels);
  if (!patch) return std::nullopt;
  const auto residual = [&](const PatternParameters& appearance) {
    return AgreementWith(CellCores(*patch, appearance, side), code.cells).rms_residual;
  };
  const double by_outline = residual({});
  const double pixel = std::max(patch->step_x, patch->step_y) / static_cast<float>(patch->merged);
  // A small marker shows too little perspective to fit, and its cells run into each other.
  const bool is_small = pixel > 1 / kLargeCellPixels;
  const auto fit = FitFlawedPattern(
      *patch, code.cells, is_small ? WarpModel::kParallelogram : WarpModel::kAnyQuadrilateral);
  const double most_residual = is_small ? 0.36 : 0.3;
  if (fit && residual(fit->appearance) < std::min(by_outline + 0.03, most_residual))
    return WithFlaws(ViewOf(*fit, code, mapping), kErrorOfAFit);
  if (by_outline > most_residual) return std::nullopt;
  // An outline is good to half a pixel, and to what the ink has spread.
  return WithFlaws(ViewOf({}, code, mapping), std::hypot(0.5 * pixel, 0.1) / side);
}

}  // namespace umpire::vision
