#include "calibration/lens_fit/calibrator.h"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

#include "calibration/lens_fit/lens_solver.h"
#include "calibration/lens_fit/saddle.h"
#include "rules/vocabulary/input_error.h"

namespace umpire::calibration {
namespace {

constexpr double kAlikeWithin = 0.015;  // Of the picture's diagonal.
constexpr std::size_t kMostViews = 30;  // More would slow the fit and hardly better it.
constexpr double kCornersForAnArea = 12;
constexpr Degrees kTiltWanted{12};

// What a lens must meet to count as pinned down.
constexpr int kFewestSoundViews = 6;
constexpr Degrees kLeastTiltRange{15};
constexpr double kLoosestFocal = 0.03;     // Of the focal length.
constexpr double kLoosestPlace = 0.004;    // Of the picture's diagonal.
constexpr double kWorstResidual = 0.0007;  // Likewise.

// The steepest slope near each corner, for its contrast: about one over the width of the blur.
double SharpnessOf(const cv::Mat& grey, const BoardView& corners) {
  double sum = 0;
  for (const BoardCorner& corner : corners) {
    const cv::Mat patch =
        grey(cv::Rect(cvRound(corner.seen.u) - 6, cvRound(corner.seen.v) - 6, 13, 13) &
             cv::Rect({}, grey.size()));
    cv::Mat across, down;
    cv::Sobel(patch, across, CV_32F, 1, 0);
    cv::Sobel(patch, down, CV_32F, 0, 1);
    double darkest = 0, lightest = 0;
    cv::minMaxLoc(patch, &darkest, &lightest);
    // A smear spares the edges that run along it, so the worse direction counts.
    sum += std::min(cv::norm(across, cv::NORM_INF), cv::norm(down, cv::NORM_INF)) /
           (lightest - darkest + 1);
  }
  return sum / static_cast<double>(corners.size());
}

// The lens is not known yet, so this takes it to be an ordinary one.
void NoteTilts(const cv::Matx33d& pixel_from_board, cv::Size size, Coverage& coverage) {
  const double focal = 0.8 * std::max(size.width, size.height);
  const cv::Matx33d sight_from_board =
      cv::Matx33d(focal, 0, size.width / 2.0, 0, focal, size.height / 2.0, 0, 0, 1).inv() *
      pixel_from_board;
  cv::Vec3d away = cv::normalize(
      (sight_from_board * cv::Vec3d(1, 0, 0)).cross(sight_from_board * cv::Vec3d(0, 1, 0)));
  if (away[2] < 0) away = -away;
  const std::array leans{away[0], -away[0], away[1], -away[1]};  // In the order of Tilt.
  for (std::size_t i = 0; i < leans.size(); ++i) {
    if (leans[i] > std::sin(ToRadians(kTiltWanted))) coverage.tilts[i] = true;
  }
}

std::string AreaAdvice(const Coverage& coverage) {
  constexpr std::array kRowNames{"top", "middle", "bottom"};
  constexpr std::array kColumnNames{"left", "centre left", "centre right", "right"};
  std::string advice;
  double least = 1;
  for (int row = 0; row < Coverage::kRows; ++row) {
    for (int column = 0; column < Coverage::kColumns; ++column) {
      if (coverage.areas[row][column] >= least) continue;
      least = coverage.areas[row][column];
      advice = fmt::format("Show the board at the {} {} of the picture.", kRowNames[row],
                           kColumnNames[column]);
    }
  }
  return advice;
}

std::vector<std::string> LensWarnings(const LensSolution& solution, const Coverage& coverage,
                                      std::size_t offered) {
  const double diagonal = std::hypot(solution.lens.width, solution.lens.height);
  std::vector<std::string> warnings;
  if (std::ssize(solution.used) < kFewestSoundViews) {
    warnings.push_back(
        fmt::format("Only {} different views were usable, which cannot pin the lens down however "
                    "well they fit. "
                    "Take {} or more, moving and tilting the board between them.",
                    solution.used.size(), Coverage::kViewsWanted));
  }
  if (solution.tilt_range < kLeastTiltRange ||
      !(solution.focal_plus_minus / solution.lens.fx < kLoosestFocal)) {
    warnings.emplace_back(
        "The board is tilted too much alike in these views to fix the focal length. Add views with "
        "it tilted by about 30° to the left, right, top and bottom.");
  }
  if (solution.folds || !(solution.plus_minus.value < kLoosestPlace * diagonal)) {
    const std::string advice = AreaAdvice(coverage);
    warnings.push_back(
        fmt::format("These views leave the lens unknown towards the picture's edges. {}",
                    advice.empty() ? "Add views with the board right in each corner of the picture."
                                   : advice + " Do the same at each corner."));
  }
  if (solution.residual.value > kWorstResidual * diagonal ||
      3 * solution.used.size() < 2 * offered) {
    warnings.emplace_back(
        "The views disagree with each other. Keep the board flat and still, and turn off "
        "autofocus, "
        "zoom and steadying.");
  }
  return warnings;
}

}  // namespace

std::string NextAdvice(const Coverage& coverage) {
  if (coverage.views == 0)
    return "Hold the board up so that it fills about a third of the picture.";
  if (std::string advice = AreaAdvice(coverage); !advice.empty()) return advice;
  constexpr std::array kEdges{"left", "right", "top", "bottom"};
  for (std::size_t i = 0; i < kEdges.size(); ++i) {
    if (coverage.tilts[i]) continue;
    return fmt::format("Tilt the board by about 30°, with its {} edge away from the camera.",
                       kEdges[i]);
  }
  return coverage.views < Coverage::kViewsWanted
             ? "Show a few more views, some nearer and some further away."
             : "";
}

ViewOutcome LensCalibrator::Add(const cv::Mat& picture, const std::string& name) {
  cv::Mat grey = picture;
  if (picture.channels() == 3) cv::cvtColor(picture, grey, cv::COLOR_BGR2GRAY);
  BoardView corners = FindBoard(white_on_black_ ? cv::Mat(~grey) : grey, board_);
  if (corners.empty() && views_.empty()) {
    corners = FindBoard(~grey, board_);
    white_on_black_ = !corners.empty();
  }
  if (corners.empty()) return {};
  ViewOutcome outcome{Add(corners, grey.size(), name, SharpnessOf(grey, corners))};
  for (const BoardCorner& corner : corners) outcome.corners.push_back(corner.seen);
  return outcome;
}

ViewUse LensCalibrator::Add(const BoardView& corners, cv::Size size, const std::string& name,
                            double sharpness) {
  if (corners.size() < 6) return ViewUse::kNoBoard;
  if (!views_.empty() && size != size_) return ViewUse::kOtherSize;
  std::vector<cv::Point2d> on_board, seen;
  for (const BoardCorner& corner : corners) {
    on_board.emplace_back(corner.on_board.right.value, corner.on_board.down.value);
    seen.emplace_back(corner.seen.u, corner.seen.v);
  }
  const cv::Mat homography = cv::findHomography(on_board, seen);
  if (homography.empty()) return ViewUse::kNoBoard;
  size_ = size;
  const View view{corners, name, sharpness, cv::Matx33d(homography)};
  for (View& kept : views_) {
    if (!(DistanceBetweenViews(kept, view) < kAlikeWithin)) continue;
    if (sharpness > 1.1 * kept.sharpness) kept = view;
    return ViewUse::kAlike;
  }
  views_.push_back(view);
  if (views_.size() > kMostViews) DropLeastUseful();
  return ViewUse::kKept;
}

double LensCalibrator::DistanceBetweenViews(const View& a, const View& b) const {
  const cv::Point2d size = cv::Point2d(board_.columns, board_.rows) * board_.square.value;
  double same_way = 0;
  double half_turned = 0;  // A chessboard's corners may be counted from either end.
  for (const cv::Point2d share :
       {cv::Point2d(0.15, 0.15), {0.85, 0.15}, {0.85, 0.85}, {0.15, 0.85}}) {
    const cv::Point2d at(share.x * size.x, share.y * size.y);
    same_way +=
        cv::norm(ApplyHomography(a.pixel_from_board, at) - ApplyHomography(b.pixel_from_board, at));
    half_turned += cv::norm(ApplyHomography(a.pixel_from_board, at) -
                            ApplyHomography(b.pixel_from_board, size - at));
  }
  return std::min(same_way, half_turned) / 4 / std::hypot(size_.width, size_.height);
}

// The worse of the two views that are most alike.
void LensCalibrator::DropLeastUseful() {
  const auto worth = [](const View& view) {
    return view.sharpness * std::sqrt(view.corners.size());
  };
  double least = HUGE_VAL;
  auto drop = views_.begin();
  for (auto a = views_.begin(); a != views_.end(); ++a) {
    for (auto b = a + 1; b != views_.end(); ++b) {
      if (const double apart = DistanceBetweenViews(*a, *b); apart < least) {
        least = apart;
        drop = worth(*a) < worth(*b) ? a : b;
      }
    }
  }
  views_.erase(drop);
}

Coverage LensCalibrator::Covered() const {
  Coverage coverage{.views = static_cast<int>(views_.size())};
  for (const View& view : views_) {
    NoteTilts(view.pixel_from_board, size_, coverage);
    for (const BoardCorner& corner : view.corners) {
      const int row = std::clamp(cvFloor(corner.seen.v * Coverage::kRows / size_.height), 0,
                                 Coverage::kRows - 1);
      const int column = std::clamp(cvFloor(corner.seen.u * Coverage::kColumns / size_.width), 0,
                                    Coverage::kColumns - 1);
      coverage.areas[row][column] += 1;
    }
  }
  for (auto& row : coverage.areas) {
    for (double& area : row) area = std::min(1.0, area / kCornersForAnArea);
  }
  return coverage;
}

LensReport LensCalibrator::Fit() const {
  constexpr const char* kRemedy =
      "Take 10 or more, moving the board about the picture and tilting it each way.";
  if (views_.size() < kFewestLensViews) {
    throw InputError(fmt::format("Too few different views of the board to calibrate from: {}. {}",
                                 views_.size(), kRemedy));
  }
  std::vector<BoardView> corners;
  corners.reserve(views_.size());
  for (const View& view : views_) corners.push_back(view.corners);
  const std::optional<LensSolution> solution = SolveLens(corners, size_);
  if (!solution)
    throw InputError(fmt::format("These views are too much alike to give any lens. {}", kRemedy));

  LensReport report{.lens = solution->lens,
                    .views_used = static_cast<int>(solution->used.size()),
                    .residual = solution->residual,
                    .focal_plus_minus = solution->focal_plus_minus,
                    .plus_minus = solution->plus_minus,
                    .warnings = LensWarnings(*solution, Covered(), views_.size())};
  for (std::size_t i = 0; i < views_.size(); ++i) {
    if (std::ranges::count(solution->used, i) == 0) report.dropped.push_back(views_[i].name);
  }
  return report;
}

}  // namespace umpire::calibration
