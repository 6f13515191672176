#include "vision/stills/sheet_fit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <opencv2/calib3d.hpp>
#include <span>

#include "calibration/solver/camera_problem.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::vision {
namespace {

using calibration::Camera;
using calibration::LensPrior;
using calibration::Paper;
using calibration::PixelPoint;
using calibration::Pixels;

constexpr Millimetres kCutSigma{0.3};   // How far a corner is from where the standard puts it.
constexpr Millimetres kCurlSigma{0.5};  // How far it lifts off the table.

// These are values of chi-squared.
constexpr double kHopelessMisfit = 25;
constexpr double kRivalMisfit = 6;  // Twenty times less likely than the best.
constexpr double kTagPenalty = 9;   // For disbelieving the photo's tagged focal length.

LensPrior PlainPrior(const Photo& photo, Pixels focal, double focal_sigma, double radial_sigma) {
  return {calibration::PlainLens(photo.pixels.cols, photo.pixels.rows, focal),
          focal_sigma,
          0,
          focal * 0.01,
          radial_sigma,
          radial_sigma / 2,
          0.001,
          radial_sigma / 10};
}

LensPrior PriorFor(const Photo& photo) {
  // From a wide webcam to a phone at twice its zoom is two standard deviations each way.
  const Pixels usual{0.72 * std::hypot(photo.pixels.cols, photo.pixels.rows)};
  if (!photo.focal_length) return PlainPrior(photo, usual, 0.3, 0.05);
  // Some makers count digital zoom in the focal length, and some do not. A phone straightens its
  // pictures either way.
  return PlainPrior(photo, *photo.focal_length * std::sqrt(photo.digital_zoom),
                    0.04 + std::log(photo.digital_zoom) / 2, 0.02);
}

std::array<TablePoint, 4> CornersOnTable(Paper paper) {
  const calibration::PaperSize size = SizeOf(paper);
  return {{{}, {size.width, 0_mm}, {size.width, size.height}, {0_mm, size.height}}};
}

// The perspective-n-point solution, for the lens as it is.
std::optional<Camera> InitialCamera(const SheetReading& reading, const calibration::Lens& lens) {
  std::vector<cv::Point3d> on_table;
  std::vector<cv::Point2d> seen;
  for (const TablePoint at : CornersOnTable(reading.paper)) {
    const PixelPoint corner = reading.corners.at(seen.size());
    on_table.emplace_back(at.x.value, at.y.value, 0);
    seen.emplace_back(corner.u, corner.v);
  }
  const cv::Matx33d matrix(lens.fx.value, 0, lens.centre.u, 0, lens.fy.value, lens.centre.v, 0, 0,
                           1);
  cv::Vec3d rotation, translation;
  if (!cv::solvePnP(on_table, seen, matrix, lens.distortion, rotation, translation))
    return std::nullopt;
  cv::Matx33d axes;
  cv::Rodrigues(rotation, axes);
  const cv::Vec3d eye = -(axes.t() * translation);
  Camera camera{.lens = lens, .eye = {{eye[0]}, {eye[1]}}, .height = {eye[2]}};
  std::ranges::copy(axes.val, camera.axes.begin());
  return camera.height > 0_mm ? std::optional(camera) : std::nullopt;
}

// From a corner's residual in pixels to standard deviations: the inverse of the Cholesky factor of
// its covariance, which is that of finding it, and of the paper's cut and curl.
cv::Matx22d Whitening(const Camera& camera, TablePoint at, Pixels sigma) {
  cv::Matx22d covariance = cv::Matx22d::eye() * (sigma.value * sigma.value);
  const auto here = Project(camera, at);
  for (const auto& moved :
       {Project(camera, at + TableVector{kCutSigma, 0_mm}),
        Project(camera, at + TableVector{0_mm, kCutSigma}), Project(camera, at, kCurlSigma)}) {
    if (!here || !moved) continue;
    const cv::Vec2d step(moved->u - here->u, moved->v - here->v);
    covariance += step * step.t();
  }
  const double first = std::sqrt(covariance(0, 0));
  const double shared = covariance(0, 1) / first;
  return cv::Matx22d(first, 0, shared, std::sqrt(covariance(1, 1) - shared * shared)).inv();
}

// The reprojection errors of the four corners, starting from the reading's camera.
calibration::LeastSquaresProblem SheetProblem(const SheetReading& reading, Pixels sigma,
                                              const LensPrior& prior) {
  const Camera& start = reading.fitted.camera;
  calibration::LeastSquaresProblem problem = CameraProblem(start, prior);
  for (std::size_t i = 0; i < 4; ++i) {
    const TablePoint at = CornersOnTable(reading.paper)[i];
    problem.blocks.push_back(
        {2, [start, at, seen = reading.corners[i], whitening = Whitening(start, at, sigma)](
                std::span<const double> change, std::span<double> residuals) {
           const auto pixel = Project(PerturbedCamera(start, change), at);
           if (!pixel) return false;
           const cv::Vec2d whitened = whitening * cv::Vec2d(pixel->u - seen.u, pixel->v - seen.v);
           std::ranges::copy(whitened.val, residuals.begin());
           return true;
         }});
  }
  return problem;
}

struct FittedReading {
  SheetReading reading;
  double misfit = 0;
};

std::optional<FittedReading> FitReading(SheetReading reading, Pixels sigma,
                                        const LensPrior& prior) {
  const std::optional<Camera> initial = InitialCamera(reading, prior.lens);
  if (!initial) return std::nullopt;
  reading.fitted.camera = *initial;
  const auto solution = Solve(SheetProblem(reading, sigma, prior));
  if (!solution || !(solution->chi_squared < kHopelessMisfit)) return std::nullopt;
  reading.fitted.camera = PerturbedCamera(*initial, solution->parameters);
  const auto covariance = CovarianceOfCamera(SheetProblem(reading, sigma, prior));
  if (!covariance || reading.fitted.camera.height < 30_mm) return std::nullopt;
  reading.fitted.covariance = *covariance;
  return FittedReading{reading, solution->chi_squared};
}

// Anticlockwise as the eye sees them. Returns nullopt unless they make a convex quadrilateral.
std::optional<std::array<PixelPoint, 4>> Anticlockwise(std::array<PixelPoint, 4> corners) {
  const auto point = [&](std::size_t i) { return cv::Point2d(corners[i % 4].u, corners[i % 4].v); };
  const cv::Point2d middle = (point(0) + point(1) + point(2) + point(3)) / 4;
  std::ranges::sort(corners, {}, [&](PixelPoint corner) {
    return std::atan2(middle.y - corner.v, corner.u - middle.x);
  });
  for (std::size_t i = 0; i < 4; ++i) {
    const cv::Point2d in = point(i + 1) - point(i);
    const cv::Point2d out = point(i + 2) - point(i + 1);
    if (cv::norm(in) < 12 || !(out.cross(in) > 0.1 * cv::norm(in) * cv::norm(out)))
      return std::nullopt;
  }
  return corners;
}

// For each size of paper allowed, with either pair of sides as the short one.
std::vector<FittedReading> FitReadings(const SheetCorners& corners, std::optional<Paper> stated,
                                       const LensPrior& prior) {
  std::vector<FittedReading> fits;
  auto in_turn = Anticlockwise(corners.at);
  for (const Paper paper : {Paper::kA4, Paper::kLetter}) {
    if (!in_turn || (stated && paper != stated)) continue;
    for (int side = 0; side < 2; ++side) {
      std::ranges::rotate(*in_turn, in_turn->begin() + 1);
      if (const auto fit = FitReading({paper, *in_turn}, corners.doubt, prior))
        fits.push_back(*fit);
    }
  }
  return fits;
}

std::vector<FittedReading> FitWithNoLensFile(const Photo& photo, const SheetCorners& corners,
                                             std::optional<Paper> paper) {
  std::vector<FittedReading> fits = FitReadings(corners, paper, PriorFor(photo));
  if (!photo.focal_length) return fits;
  // Some cameras zoom or crop, and say so nowhere.
  const LensPrior zoomed = PlainPrior(photo, *photo.focal_length * 1.4, 0.4, 0.02);
  for (FittedReading& fit : FitReadings(corners, paper, zoomed)) {
    fit.reading.tag_set_aside = true;
    fits.push_back({fit.reading, fit.misfit + kTagPenalty});
  }
  return fits;
}

}  // namespace

Pixels ClickSigma(cv::Size picture) {
  return {std::max(1.0, std::hypot(picture.width, picture.height) / 2500)};
}

std::optional<Sheet> TryFitSheet(const Photo& photo, const SheetCorners& corners,
                                 const SheetOptions& options) {
  std::vector<FittedReading> fits;
  if (const auto& lens = options.lens) {
    fits = FitReadings(corners, options.paper,
                       {*lens, 0.01, 0, lens->fx * 0.003, 0.005, 0.0025, 0.0005, 0.0005});
  }
  if (fits.empty()) {
    fits = FitWithNoLensFile(photo, corners, options.paper);
    for (FittedReading& fit : fits) fit.reading.lens_set_aside = options.lens.has_value();
  }
  if (fits.empty()) return std::nullopt;
  std::ranges::sort(fits, {}, &FittedReading::misfit);
  Sheet sheet{fits.front().reading, {}, ClickSigma(photo.pixels.size())};
  for (std::size_t i = 1; i < fits.size(); ++i) {
    if (fits[i].misfit < fits.front().misfit + kRivalMisfit)
      sheet.rivals.push_back(fits[i].reading);
  }
  return sheet;
}

Sheet FitSheet(const Photo& photo, const SheetCorners& corners, const SheetOptions& options) {
  if (const std::optional<Sheet> sheet = TryFitSheet(photo, corners, options)) return *sheet;
  throw InputError(fmt::format(
      "Those four corners do not make a sheet of {} paper. Check each corner and the paper's size, "
      "and that the sheet lies flat and is not folded.",
      options.paper ? PaperName(*options.paper) : "A4 or Letter"));
}

}  // namespace umpire::vision
