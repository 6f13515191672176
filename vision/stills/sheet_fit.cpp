// Fits a whole camera to a sheet's four corners. Eight numbers cannot fix one, so what is usual of
// phones and webcams fills the gap, and its doubt is carried into the camera's covariance.
#include <fmt/core.h>

#include <algorithm>
#include <opencv2/calib3d.hpp>

#include "rules/vocabulary/input_error.h"
#include "vision/stills/sheet.h"

namespace umpire::vision {
namespace {

namespace term = calibration::term;
using calibration::Camera;
using calibration::CameraChange;
using calibration::Paper;
using calibration::PixelPoint;

constexpr Millimetres kCutDoubt{0.3};   // How far a corner is from where the standard puts it.
constexpr Millimetres kCurlDoubt{0.5};  // How far it lifts off the table.

// Misfits are sums of squared standard deviations.
constexpr double kHopelessMisfit = 25;
constexpr double kRivalMisfit = 6;  // Twenty times less likely than the best.

// A lens, and one standard deviation of each thing about it.
struct LensBelief {
  calibration::Lens lens;
  double focal = 0, centre = 0;  // As shares of the focal length.
  double radial = 0, tangential = 0;
};

LensBelief BeliefFor(const Photo& photo, const SheetOptions& options) {
  if (options.lens) return {*options.lens, 0.01, 0.003, 0.005, 0.0005};
  // From a wide webcam to a phone at twice its zoom is two standard deviations each way.
  const calibration::Pixels usual{0.72 * std::hypot(photo.pixels.cols, photo.pixels.rows)};
  // A phone, which gives its focal length, also straightens its pictures.
  return {calibration::PlainLens(photo.pixels.cols, photo.pixels.rows,
                                 photo.focal_length.value_or(usual)),
          photo.focal_length ? 0.04 : 0.3, 0.01, photo.focal_length ? 0.02 : 0.05, 0.001};
}

struct SheetProblem {
  SheetReading reading;
  calibration::Pixels doubt;
  LensBelief belief;
  std::array<TablePoint, 4> on_table;
  std::array<cv::Matx22d, 4> whiten;  // From a corner's miss in pixels to standard deviations.
};

constexpr int kSheetTerms = term::kCount;
constexpr int kSheetMisses = 16;
using SheetMisses = cv::Vec<double, kSheetMisses>;
using SheetSlopes = cv::Matx<double, kSheetMisses, kSheetTerms>;

cv::Vec2d SeenAt(const Camera& camera, TablePoint point, Millimetres height = {}) {
  const PixelPoint pixel = Project(camera, point, height).value_or(PixelPoint{1e9, 1e9});
  return {pixel.u, pixel.v};
}

void Weigh(SheetProblem& problem, const Camera& camera) {
  for (std::size_t i = 0; i < 4; ++i) {
    const TablePoint at = problem.on_table[i];
    cv::Matx22d spread = cv::Matx22d::eye() * (problem.doubt.value * problem.doubt.value);
    for (const cv::Vec2d& moved :
         {SeenAt(camera, at + TableVector{kCutDoubt, 0_mm}),
          SeenAt(camera, at + TableVector{0_mm, kCutDoubt}), SeenAt(camera, at, kCurlDoubt)}) {
      const cv::Vec2d step = moved - SeenAt(camera, at);
      spread += step * step.t();
    }
    const double first = std::sqrt(spread(0, 0));  // Cholesky's factor.
    const double shared = spread(0, 1) / first;
    problem.whiten[i] =
        cv::Matx22d(first, 0, shared, std::sqrt(spread(1, 1) - shared * shared)).inv();
  }
}

SheetMisses MissesFor(const SheetProblem& problem, const Camera& camera) {
  const LensBelief& belief = problem.belief;
  const auto bend = [&](int i) { return camera.lens.distortion[i] - belief.lens.distortion[i]; };
  const double centre = belief.centre * belief.lens.fx.value;
  SheetMisses misses{std::log(camera.lens.fx / belief.lens.fx) / belief.focal,
                     (camera.lens.centre.u - belief.lens.centre.u) / centre,
                     (camera.lens.centre.v - belief.lens.centre.v) / centre,
                     bend(0) / belief.radial,
                     bend(1) / (belief.radial / 2),
                     bend(2) / belief.tangential,
                     bend(3) / belief.tangential,
                     bend(4) / (belief.radial / 10)};
  for (int i = 0; i < 4; ++i) {
    const PixelPoint corner = problem.reading.corners[i];
    const cv::Vec2d miss =
        problem.whiten[i] * (SeenAt(camera, problem.on_table[i]) - cv::Vec2d(corner.u, corner.v));
    misses[8 + 2 * i] = miss[0];
    misses[9 + 2 * i] = miss[1];
  }
  return misses;
}

SheetSlopes SlopesFor(const SheetProblem& problem, const Camera& camera) {
  constexpr double kNudge = 1e-6;
  const SheetMisses here = MissesFor(problem, camera);
  SheetSlopes slopes;
  for (int column = 0; column < kSheetTerms; ++column) {
    CameraChange change{};
    change[column] = kNudge;
    const SheetMisses there = MissesFor(problem, Changed(camera, change));
    for (int row = 0; row < kSheetMisses; ++row)
      slopes(row, column) = (there[row] - here[row]) / kNudge;
  }
  return slopes;
}

std::optional<Camera> FirstCamera(const SheetProblem& problem) {
  const calibration::Lens& lens = problem.belief.lens;
  std::vector<cv::Point3d> on_table;
  std::vector<cv::Point2d> seen;
  for (std::size_t i = 0; i < 4; ++i) {
    on_table.emplace_back(problem.on_table[i].x.value, problem.on_table[i].y.value, 0);
    seen.emplace_back(problem.reading.corners[i].u, problem.reading.corners[i].v);
  }
  const cv::Matx33d matrix(lens.fx.value, 0, lens.centre.u, 0, lens.fy.value, lens.centre.v, 0, 0,
                           1);
  cv::Vec3d turn, place;
  if (!cv::solvePnP(on_table, seen, matrix, lens.distortion, turn, place)) return std::nullopt;
  cv::Matx33d axes;
  cv::Rodrigues(turn, axes);
  const cv::Vec3d eye = -(axes.t() * place);
  Camera camera{.lens = lens, .eye = {{eye[0]}, {eye[1]}}, .height = {eye[2]}};
  std::ranges::copy(axes.val, camera.axes.begin());
  return camera.height > 0_mm ? std::optional(camera) : std::nullopt;
}

// Gauss and Newton's method, with each step halved until it helps.
Camera Settled(const SheetProblem& problem, Camera camera) {
  for (int round = 0; round < 100; ++round) {
    const SheetMisses misses = MissesFor(problem, camera);
    cv::Mat1d step;
    cv::solve(SlopesFor(problem, camera), -misses, step, cv::DECOMP_QR);
    double gain = 0;
    for (int halvings = 0; halvings < 12 && !(gain > 0); ++halvings) {
      CameraChange change{};
      for (int i = 0; i < kSheetTerms; ++i) change[i] = std::ldexp(step(i), -halvings);
      const Camera moved = Changed(camera, change);
      gain = cv::norm(misses) - cv::norm(MissesFor(problem, moved));
      if (gain > 0) camera = moved;
    }
    if (!(gain > 1e-6)) break;
  }
  return camera;
}

struct FittedReading {
  SheetReading reading;
  double misfit = 0;
};

std::optional<FittedReading> FitReading(SheetProblem problem) {
  const calibration::PaperSize size = SizeOf(problem.reading.paper);
  problem.on_table = {{{}, {size.width, 0_mm}, {size.width, size.height}, {0_mm, size.height}}};
  const std::optional<Camera> first = FirstCamera(problem);
  if (!first) return std::nullopt;
  Weigh(problem, *first);
  const Camera camera = Settled(problem, *first);
  const double misfit = cv::norm(MissesFor(problem, camera), cv::NORM_L2SQR);
  if (!(misfit < kHopelessMisfit) || camera.height < 30_mm) return std::nullopt;
  const cv::Mat slopes(SlopesFor(problem, camera));
  const cv::Mat1d covariance(cv::Mat(slopes.t() * slopes).inv(cv::DECOMP_CHOLESKY));
  if (!(covariance(0, 0) > 0)) return std::nullopt;
  problem.reading.fitted.camera = camera;
  for (int row = 0; row < kSheetTerms; ++row) {
    std::copy_n(covariance[row], kSheetTerms, problem.reading.fitted.covariance[row].begin());
  }
  return FittedReading{problem.reading, misfit};
}

// Anticlockwise as the eye sees them. Returns nullopt unless they make a plain four-sided shape.
std::optional<std::array<PixelPoint, 4>> InTurn(std::array<PixelPoint, 4> corners) {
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

}  // namespace

calibration::Pixels PointingDoubt(cv::Size picture) {
  return {std::max(1.0, std::hypot(picture.width, picture.height) / 2500)};
}

std::optional<Sheet> TryFitSheet(const Photo& photo, const SheetCorners& corners,
                                 const SheetOptions& options) {
  auto in_turn = InTurn(corners.at);
  if (!in_turn) return std::nullopt;
  std::vector<FittedReading> fits;
  for (const Paper paper : {Paper::kA4, Paper::kLetter}) {
    if (options.paper && paper != options.paper) continue;
    for (int side = 0; side < 2; ++side) {  // Either pair of sides may be the short one.
      std::ranges::rotate(*in_turn, in_turn->begin() + 1);
      if (const auto fit =
              FitReading({{paper, *in_turn}, corners.doubt, BeliefFor(photo, options)}))
        fits.push_back(*fit);
    }
  }
  if (fits.empty()) return std::nullopt;
  std::ranges::sort(fits, {}, &FittedReading::misfit);
  Sheet sheet{fits.front().reading, {}, PointingDoubt(photo.pixels.size())};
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
