#include "calibration/lens_fit/lens_solver.h"

#include <algorithm>
#include <opencv2/calib3d.hpp>

#include "calibration/camera.h"

namespace umpire::calibration {
namespace {

// cv::projectPoints gives its Jacobian in this order: the pose, then fx fy cx cy k1 k2 p1 p2 k3.
constexpr int kPoseTerms = 6;
constexpr int kLensTerms = 9;

struct PosedView {
  std::size_t index = 0;
  std::vector<cv::Point3f> on_board;
  std::vector<cv::Point2f> seen;
  cv::Vec3d rotation, translation;
};

struct LensCandidate {
  cv::Matx33d matrix;
  cv::Mat1d distortion = cv::Mat1d(1, 8, 0.0);
  std::vector<PosedView> views;
  double residual = HUGE_VAL;
};

Lens LensOf(const LensCandidate& candidate, cv::Size size) {
  Lens lens{size.width,
            size.height,
            {candidate.matrix(0, 0)},
            {candidate.matrix(1, 1)},
            {candidate.matrix(0, 2), candidate.matrix(1, 2)}};
  std::copy_n(candidate.distortion.begin(),
              std::min(candidate.distortion.total(), lens.distortion.size()),
              lens.distortion.begin());
  return lens;
}

LensCandidate CalibrateWithModel(std::vector<PosedView> views, cv::Size size, int model) {
  std::vector<std::vector<cv::Point3f>> on_board;
  std::vector<std::vector<cv::Point2f>> seen;
  for (const PosedView& view : views) {
    on_board.push_back(view.on_board);
    seen.push_back(view.seen);
  }
  const double guess = 0.8 * std::max(size.width, size.height);
  cv::Mat matrix(cv::Matx33d(guess, 0, size.width / 2.0, 0, guess, size.height / 2.0, 0, 0, 1));
  cv::Mat distortion = cv::Mat::zeros(1, 8, CV_64F);
  std::vector<cv::Mat> rotations, translations;
  LensCandidate candidate{.views = std::move(views)};
  try {
    const double residual =
        cv::calibrateCamera(on_board, seen, size, matrix, distortion, rotations, translations,
                            model | cv::CALIB_USE_INTRINSIC_GUESS | cv::CALIB_USE_LU,
                            {cv::TermCriteria::COUNT + cv::TermCriteria::EPS, 60, 1e-9});
    candidate.matrix = matrix;
    const cv::Point2d centre(candidate.matrix(0, 2), candidate.matrix(1, 2));
    const auto [least, most] = std::minmax(candidate.matrix(0, 0), candidate.matrix(1, 1));
    if (!std::isfinite(residual) || !cv::Rect2d({}, cv::Size2d(size)).contains(centre) ||
        !(least > guess / 10 && most < guess * 50)) {
      return candidate;
    }
    candidate.residual = residual;
  } catch (const cv::Exception&) {
    return candidate;  // These views have no solution, and the infinite residual says so.
  }
  std::copy_n(distortion.ptr<double>(), std::min<std::size_t>(distortion.total(), 8),
              candidate.distortion.begin());
  for (std::size_t i = 0; i < rotations.size(); ++i) {
    candidate.views[i].rotation = rotations[i].reshape(1, 3);
    candidate.views[i].translation = translations[i].reshape(1, 3);
  }
  return candidate;
}

// Lines of sight through a grid of pixels that takes in the picture's corners. Those that the
// model does not have are left out.
constexpr int kSightGrid = 13;

std::vector<cv::Point3f> LinesOfSight(const Lens& lens) {
  const Camera camera{.lens = lens, .height = 1_mm};
  std::vector<cv::Point3f> lines;
  for (int row = 0; row < kSightGrid; ++row) {
    for (int column = 0; column < kSightGrid; ++column) {
      const auto spot = Locate(camera, {(lens.width - 1.0) * column / (kSightGrid - 1),
                                        (lens.height - 1.0) * row / (kSightGrid - 1)});
      if (spot) lines.emplace_back(cv::Point3d(spot->x.value, -spot->y.value, 1));
    }
  }
  return lines;
}

bool FoldsOver(const LensCandidate& candidate, cv::Size size) {
  return std::ssize(LinesOfSight(LensOf(candidate, size))) <
         std::ptrdiff_t{kSightGrid} * kSightGrid;
}

// More terms always fit better, but run wild beyond the corners seen. Each must earn its place.
LensCandidate SimplestModelThatFits(const std::vector<PosedView>& views, cv::Size size) {
  LensCandidate best = CalibrateWithModel(views, size, cv::CALIB_FIX_K3);
  for (const int model : {0, +cv::CALIB_RATIONAL_MODEL}) {
    LensCandidate richer = CalibrateWithModel(views, size, model);
    if (!(richer.residual < 0.97 * best.residual)) break;
    if (!FoldsOver(richer, size) || FoldsOver(best, size)) best = std::move(richer);
  }
  if (std::isfinite(best.residual) && !FoldsOver(best, size)) return best;
  LensCandidate plainer = CalibrateWithModel(views, size, cv::CALIB_FIX_K2 | cv::CALIB_FIX_K3);
  return plainer.residual < 1.1 * best.residual && !FoldsOver(plainer, size) ? plainer : best;
}

struct Projection {
  std::vector<cv::Point2f> pixels;
  // By each term of the lens, with the part that a change of pose can undo projected out.
  cv::Mat1d lens_jacobian;
};

Projection Reproject(const LensCandidate& candidate, const PosedView& view) {
  Projection projection;
  cv::Mat jacobian;
  cv::projectPoints(view.on_board, view.rotation, view.translation, candidate.matrix,
                    candidate.distortion, projection.pixels, jacobian);
  const cv::Mat pose_jacobian = jacobian.colRange(0, kPoseTerms);
  const cv::Mat lens_jacobian = jacobian.colRange(kPoseTerms, kPoseTerms + kLensTerms);
  cv::Mat undone;
  cv::solve(pose_jacobian, lens_jacobian, undone, cv::DECOMP_SVD);
  projection.lens_jacobian = lens_jacobian - pose_jacobian * undone;
  return projection;
}

std::vector<double> ReprojectionErrors(const LensCandidate& candidate, const PosedView& view) {
  const std::vector<cv::Point2f> pixels = Reproject(candidate, view).pixels;
  std::vector<double> residuals(pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) residuals[i] = cv::norm(pixels[i] - view.seen[i]);
  return residuals;
}

double Quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

// A view that is blurred, bent or differently focused has large residuals all over; a bad corner
// has one alone. Returns nullopt when all agree.
std::optional<std::vector<PosedView>> WithoutOutliers(const LensCandidate& candidate,
                                                      double inlier_floor) {
  std::vector<std::vector<double>> residuals;
  std::vector<double> medians;
  for (const PosedView& view : candidate.views) {
    residuals.push_back(ReprojectionErrors(candidate, view));
    medians.push_back(Quantile(residuals.back(), 0.5));
  }
  const double view_limit = std::max(inlier_floor, 2.5 * Quantile(medians, 0.5));
  std::vector<PosedView> kept;
  bool changed = false;
  for (std::size_t v = 0; v < candidate.views.size(); ++v) {
    PosedView view{.index = candidate.views[v].index};
    for (std::size_t i = 0; i < residuals[v].size(); ++i) {
      if (residuals[v][i] > std::max(3 * inlier_floor, 4.5 * medians[v])) continue;
      view.on_board.push_back(candidate.views[v].on_board[i]);
      view.seen.push_back(candidate.views[v].seen[i]);
    }
    changed = changed || view.seen.size() < residuals[v].size() || medians[v] > view_limit;
    if (medians[v] <= view_limit && view.seen.size() >= 6) kept.push_back(std::move(view));
  }
  if (!changed || kept.size() < kFewestLensViews) return std::nullopt;
  return kept;
}

// The covariance of the lens's terms. The corners of one view do not err independently, since a
// board bends and a shutter rolls. So to what their scatter implies, this adds how far the answer
// moves as each view in turn is left out: the jackknife.
cv::Mat1d LensCovariance(const LensCandidate& candidate) {
  constexpr double kLeastScatter = 0.05;  // Pixels.
  constexpr double kUsualK3 = 0.1;        // A lens may have this term even where the fit has none.
  const double variance =
      std::max(candidate.residual * candidate.residual / 2, kLeastScatter * kLeastScatter);
  std::vector<cv::Mat1d> view_information, gradients;
  cv::Mat1d information(cv::Mat1d::eye(kLensTerms, kLensTerms) * 1e-12);
  if (candidate.distortion(4) == 0)
    information(kLensTerms - 1, kLensTerms - 1) = variance / (kUsualK3 * kUsualK3);
  for (const PosedView& view : candidate.views) {
    const Projection projection = Reproject(candidate, view);
    cv::Mat1d residuals;
    cv::Mat(cv::Mat(view.seen) - cv::Mat(projection.pixels))
        .reshape(1, projection.lens_jacobian.rows)
        .convertTo(residuals, CV_64F);
    view_information.emplace_back(projection.lens_jacobian.t() * projection.lens_jacobian);
    gradients.emplace_back(projection.lens_jacobian.t() * residuals);
    information += view_information.back();
  }
  const auto count = static_cast<double>(candidate.views.size());
  cv::Mat1d covariance(information.inv(cv::DECOMP_LU) * variance);
  for (std::size_t i = 0; i < view_information.size(); ++i) {
    const cv::Mat shift =
        cv::Mat(information - view_information[i]).inv(cv::DECOMP_LU) * gradients[i];
    covariance += shift * shift.t() * ((count - 1) / count);
  }
  return covariance;
}

Pixels BoundOverPicture(const LensCandidate& candidate, cv::Size size,
                        const cv::Mat1d& covariance) {
  const PosedView table{.on_board = LinesOfSight(LensOf(candidate, size))};
  if (table.on_board.size() < 6) return {std::hypot(size.width, size.height)};
  const cv::Mat1d lens_jacobian = Reproject(candidate, table).lens_jacobian;
  std::vector<double> variances;
  for (int row = 0; row < lens_jacobian.rows; row += 2) {
    const cv::Mat point = lens_jacobian.rowRange(row, row + 2);
    variances.push_back(cv::trace(point * covariance * point.t())[0]);
  }
  return {2 * std::sqrt(Quantile(variances, 0.9))};
}

Degrees TiltRange(const std::vector<PosedView>& views) {
  std::vector<cv::Vec3d> normals;
  for (const PosedView& view : views) {
    cv::Matx33d rotation;
    cv::Rodrigues(view.rotation, rotation);
    normals.push_back(rotation * cv::Vec3d(0, 0, 1));
  }
  double least = 1;
  for (const cv::Vec3d& a : normals) {
    for (const cv::Vec3d& b : normals) least = std::min(least, std::abs(a.dot(b)));
  }
  return FromRadians(std::acos(least));
}

}  // namespace

std::optional<LensSolution> SolveLens(const std::vector<BoardView>& views, cv::Size size) {
  std::vector<PosedView> posed(views.size());
  for (std::size_t i = 0; i < views.size(); ++i) {
    posed[i].index = i;
    for (const BoardCorner& corner : views[i]) {
      posed[i].on_board.emplace_back(
          cv::Point3d(corner.on_board.right.value, corner.on_board.down.value, 0));
      posed[i].seen.emplace_back(cv::Point2d(corner.seen.u, corner.seen.v));
    }
  }
  const double inlier_floor = 1e-4 * std::hypot(size.width, size.height);
  LensCandidate candidate = SimplestModelThatFits(posed, size);
  for (int round = 0; round < 3 && std::isfinite(candidate.residual); ++round) {
    const auto kept = WithoutOutliers(candidate, inlier_floor);
    if (!kept) break;
    candidate = SimplestModelThatFits(*kept, size);
  }
  if (!std::isfinite(candidate.residual)) return std::nullopt;

  const cv::Mat1d covariance = LensCovariance(candidate);
  LensSolution solution{
      .lens = LensOf(candidate, size),
      .residual = {candidate.residual},
      .focal_plus_minus = {2 * std::sqrt(std::max(covariance(0, 0), covariance(1, 1)))},
      .plus_minus = BoundOverPicture(candidate, size, covariance),
      .tilt_range = TiltRange(candidate.views),
      .folds = FoldsOver(candidate, size)};
  for (const PosedView& view : candidate.views) solution.used.push_back(view.index);
  return solution;
}

}  // namespace umpire::calibration
