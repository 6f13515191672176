#include "calibration/lens_fit/lens_solver.h"

#include <algorithm>
#include <opencv2/calib3d.hpp>

#include "calibration/camera.h"

namespace umpire::calibration {
namespace {

// cv::projectPoints gives its derivatives in this order: the pose, then fx fy cx cy k1 k2 p1 p2 k3.
constexpr int kPoseTerms = 6;
constexpr int kLensTerms = 9;

struct PosedView {
  std::size_t index = 0;
  std::vector<cv::Point3f> on_board;
  std::vector<cv::Point2f> seen;
  cv::Vec3d turn, place;
};

struct LensTrial {
  cv::Matx33d matrix;
  cv::Mat1d distortion = cv::Mat1d(1, 8, 0.0);
  std::vector<PosedView> views;
  double residual = HUGE_VAL;
};

Lens LensOf(const LensTrial& trial, cv::Size size) {
  Lens lens{size.width,
            size.height,
            {trial.matrix(0, 0)},
            {trial.matrix(1, 1)},
            {trial.matrix(0, 2), trial.matrix(1, 2)}};
  std::copy_n(trial.distortion.begin(), std::min(trial.distortion.total(), lens.distortion.size()),
              lens.distortion.begin());
  return lens;
}

LensTrial Calibrated(std::vector<PosedView> views, cv::Size size, int model) {
  std::vector<std::vector<cv::Point3f>> on_board;
  std::vector<std::vector<cv::Point2f>> seen;
  for (const PosedView& view : views) {
    on_board.push_back(view.on_board);
    seen.push_back(view.seen);
  }
  const double guess = 0.8 * std::max(size.width, size.height);
  cv::Mat matrix(cv::Matx33d(guess, 0, size.width / 2.0, 0, guess, size.height / 2.0, 0, 0, 1));
  cv::Mat distortion = cv::Mat::zeros(1, 8, CV_64F);
  std::vector<cv::Mat> turns, places;
  LensTrial trial{.views = std::move(views)};
  try {
    const double residual =
        cv::calibrateCamera(on_board, seen, size, matrix, distortion, turns, places,
                            model | cv::CALIB_USE_INTRINSIC_GUESS | cv::CALIB_USE_LU,
                            {cv::TermCriteria::COUNT + cv::TermCriteria::EPS, 60, 1e-9});
    trial.matrix = matrix;
    const cv::Point2d centre(trial.matrix(0, 2), trial.matrix(1, 2));
    const auto [least, most] = std::minmax(trial.matrix(0, 0), trial.matrix(1, 1));
    if (!std::isfinite(residual) || !cv::Rect2d({}, cv::Size2d(size)).contains(centre) ||
        !(least > guess / 10 && most < guess * 50)) {
      return trial;
    }
    trial.residual = residual;
  } catch (const cv::Exception&) {
    return trial;  // These views have no solution, and the endless residual says so.
  }
  std::copy_n(distortion.ptr<double>(), std::min<std::size_t>(distortion.total(), 8),
              trial.distortion.begin());
  for (std::size_t i = 0; i < turns.size(); ++i) {
    trial.views[i].turn = turns[i].reshape(1, 3);
    trial.views[i].place = places[i].reshape(1, 3);
  }
  return trial;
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

bool Folds(const LensTrial& trial, cv::Size size) {
  return std::ssize(LinesOfSight(LensOf(trial, size))) < std::ptrdiff_t{kSightGrid} * kSightGrid;
}

// More terms always fit better, but run wild beyond the corners seen. Each must earn its place.
LensTrial SimplestThatFits(const std::vector<PosedView>& views, cv::Size size) {
  LensTrial best = Calibrated(views, size, cv::CALIB_FIX_K3);
  for (const int model : {0, +cv::CALIB_RATIONAL_MODEL}) {
    LensTrial richer = Calibrated(views, size, model);
    if (!(richer.residual < 0.97 * best.residual)) break;
    if (!Folds(richer, size) || Folds(best, size)) best = std::move(richer);
  }
  if (std::isfinite(best.residual) && !Folds(best, size)) return best;
  LensTrial plainer = Calibrated(views, size, cv::CALIB_FIX_K2 | cv::CALIB_FIX_K3);
  return plainer.residual < 1.1 * best.residual && !Folds(plainer, size) ? plainer : best;
}

struct Projection {
  std::vector<cv::Point2f> pixels;
  // How the pixels move with each term of the lens, once a change of pose has undone what it can.
  cv::Mat1d by_lens;
};

Projection Reproject(const LensTrial& trial, const PosedView& view) {
  Projection projection;
  cv::Mat derivatives;
  cv::projectPoints(view.on_board, view.turn, view.place, trial.matrix, trial.distortion,
                    projection.pixels, derivatives);
  const cv::Mat by_pose = derivatives.colRange(0, kPoseTerms);
  const cv::Mat by_lens = derivatives.colRange(kPoseTerms, kPoseTerms + kLensTerms);
  cv::Mat undone;
  cv::solve(by_pose, by_lens, undone, cv::DECOMP_SVD);
  projection.by_lens = by_lens - by_pose * undone;
  return projection;
}

std::vector<double> MissesOf(const LensTrial& trial, const PosedView& view) {
  const std::vector<cv::Point2f> pixels = Reproject(trial, view).pixels;
  std::vector<double> misses(pixels.size());
  for (std::size_t i = 0; i < pixels.size(); ++i) misses[i] = cv::norm(pixels[i] - view.seen[i]);
  return misses;
}

double ShareBelow(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

// A view that is blurred, bent or differently focused misses all over; a bad corner misses alone.
// Returns nullopt when all agree.
std::optional<std::vector<PosedView>> WithoutStrays(const LensTrial& trial, double always_fine) {
  std::vector<std::vector<double>> misses;
  std::vector<double> usual;
  for (const PosedView& view : trial.views) {
    misses.push_back(MissesOf(trial, view));
    usual.push_back(ShareBelow(misses.back(), 0.5));
  }
  const double view_limit = std::max(always_fine, 2.5 * ShareBelow(usual, 0.5));
  std::vector<PosedView> kept;
  bool changed = false;
  for (std::size_t v = 0; v < trial.views.size(); ++v) {
    PosedView view{.index = trial.views[v].index};
    for (std::size_t i = 0; i < misses[v].size(); ++i) {
      if (misses[v][i] > std::max(3 * always_fine, 4.5 * usual[v])) continue;
      view.on_board.push_back(trial.views[v].on_board[i]);
      view.seen.push_back(trial.views[v].seen[i]);
    }
    changed = changed || view.seen.size() < misses[v].size() || usual[v] > view_limit;
    if (usual[v] <= view_limit && view.seen.size() >= 6) kept.push_back(std::move(view));
  }
  if (!changed || kept.size() < kFewestLensViews) return std::nullopt;
  return kept;
}

// The covariance of the lens's terms. The corners of one view do not err independently, since a
// board bends and a shutter rolls. So to what their scatter implies, this adds how far the answer
// moves as each view in turn is left out: the jackknife.
cv::Mat1d LensCovariance(const LensTrial& trial) {
  constexpr double kLeastScatter = 0.05;  // Pixels.
  constexpr double kUsualK3 = 0.1;        // A lens may have this term even where the fit has none.
  const double variance =
      std::max(trial.residual * trial.residual / 2, kLeastScatter * kLeastScatter);
  std::vector<cv::Mat1d> weights, pulls;
  cv::Mat1d weight(cv::Mat1d::eye(kLensTerms, kLensTerms) * 1e-12);
  if (trial.distortion(4) == 0)
    weight(kLensTerms - 1, kLensTerms - 1) = variance / (kUsualK3 * kUsualK3);
  for (const PosedView& view : trial.views) {
    const Projection projection = Reproject(trial, view);
    cv::Mat1d misses;
    cv::Mat(cv::Mat(view.seen) - cv::Mat(projection.pixels))
        .reshape(1, projection.by_lens.rows)
        .convertTo(misses, CV_64F);
    weights.emplace_back(projection.by_lens.t() * projection.by_lens);
    pulls.emplace_back(projection.by_lens.t() * misses);
    weight += weights.back();
  }
  const auto count = static_cast<double>(trial.views.size());
  cv::Mat1d covariance(weight.inv(cv::DECOMP_LU) * variance);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const cv::Mat shift = cv::Mat(weight - weights[i]).inv(cv::DECOMP_LU) * pulls[i];
    covariance += shift * shift.t() * ((count - 1) / count);
  }
  return covariance;
}

Pixels BoundOverPicture(const LensTrial& trial, cv::Size size, const cv::Mat1d& covariance) {
  const PosedView table{.on_board = LinesOfSight(LensOf(trial, size))};
  if (table.on_board.size() < 6) return {std::hypot(size.width, size.height)};
  const cv::Mat1d by_lens = Reproject(trial, table).by_lens;
  std::vector<double> variances;
  for (int row = 0; row < by_lens.rows; row += 2) {
    const cv::Mat point = by_lens.rowRange(row, row + 2);
    variances.push_back(cv::trace(point * covariance * point.t())[0]);
  }
  return {2 * std::sqrt(ShareBelow(variances, 0.9))};
}

Degrees TiltRange(const std::vector<PosedView>& views) {
  std::vector<cv::Vec3d> normals;
  for (const PosedView& view : views) {
    cv::Matx33d turn;
    cv::Rodrigues(view.turn, turn);
    normals.push_back(turn * cv::Vec3d(0, 0, 1));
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
  const double always_fine = 1e-4 * std::hypot(size.width, size.height);
  LensTrial trial = SimplestThatFits(posed, size);
  for (int round = 0; round < 3 && std::isfinite(trial.residual); ++round) {
    const auto kept = WithoutStrays(trial, always_fine);
    if (!kept) break;
    trial = SimplestThatFits(*kept, size);
  }
  if (!std::isfinite(trial.residual)) return std::nullopt;

  const cv::Mat1d covariance = LensCovariance(trial);
  LensSolution solution{
      .lens = LensOf(trial, size),
      .residual = {trial.residual},
      .focal_plus_minus = {2 * std::sqrt(std::max(covariance(0, 0), covariance(1, 1)))},
      .plus_minus = BoundOverPicture(trial, size, covariance),
      .tilt_range = TiltRange(trial.views),
      .folds = Folds(trial, size)};
  for (const PosedView& view : trial.views) solution.used.push_back(view.index);
  return solution;
}

}  // namespace umpire::calibration
