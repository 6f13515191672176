#include "calibration/lens_fit/board.h"

#include <algorithm>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

#include "calibration/lens_fit/saddle.h"

#if CV_VERSION_MAJOR >= 5
#include <opencv2/objdetect.hpp>
#endif

namespace umpire::calibration {
namespace {

constexpr std::size_t kFewestBoardCorners = 8;
constexpr double kWidestSquare = 64;  // In pixels. A closer board is scaled down before refining.

// Places on a board are counted in squares here.
struct Correspondences {
  std::vector<cv::Point2f> on_board, seen;
};

// A picture made smaller, and the way back to the whole one.
struct Downscaled {
  cv::Mat grey;
  cv::Matx33d whole_from_shrunk;
};

Downscaled Downscale(const cv::Mat& grey, double scale) {
  if (scale >= 1) return {grey, cv::Matx33d::eye()};
  cv::Mat small;
  cv::resize(grey, small,
             {std::max(1, cvRound(grey.cols * scale)), std::max(1, cvRound(grey.rows * scale))}, 0,
             0, cv::INTER_AREA);
  const double across = static_cast<double>(grey.cols) / small.cols;
  const double down = static_cast<double>(grey.rows) / small.rows;
  return {small, {across, 0, (across - 1) / 2, 0, down, (down - 1) / 2, 0, 0, 1}};
}

double SquareInPixels(const cv::Matx33d& pixel_from_board, cv::Point2d at) {
  const cv::Point2d here = ApplyHomography(pixel_from_board, at);
  return std::sqrt(
      std::abs((ApplyHomography(pixel_from_board, at + cv::Point2d(1, 0)) - here)
                   .cross(ApplyHomography(pixel_from_board, at + cv::Point2d(0, 1)) - here)));
}

// The typical residual, in squares, of a homography fitted by least median of squares. Large if the
// layout is wrong.
double HomographyResidual(const Correspondences& matches) {
  const cv::Mat fitted = cv::findHomography(matches.seen, matches.on_board, cv::LMEDS);
  if (fitted.empty()) return HUGE_VAL;
  std::vector<double> residuals;
  residuals.reserve(matches.seen.size());
  for (std::size_t i = 0; i < matches.seen.size(); ++i) {
    residuals.push_back(cv::norm(ApplyHomography(cv::Matx33d(fitted), matches.seen[i]) -
                                 cv::Point2d(matches.on_board[i])));
  }
  std::ranges::sort(residuals);
  return residuals[residuals.size() * 2 / 3];
}

Correspondences MatchMarkers(const std::vector<ArucoDetection>& markers, const Board& board,
                             bool top_left_white, bool upside_down) {
  const std::vector<BoardSquare> squares = MarkerSquares(board, top_left_white);
  const double half = board.markers->size / board.square / (upside_down ? -2 : 2);
  const std::array<cv::Point2d, 4> steps{
      {{-half, -half}, {half, -half}, {half, half}, {-half, half}}};
  Correspondences matches;
  for (const ArucoDetection& marker : markers) {
    const int index = marker.id.value - board.markers->first.value;
    if (index < 0 || index >= std::ssize(squares) ||
        std::ranges::count(markers, marker.id, &ArucoDetection::id) > 1)
      continue;
    for (std::size_t corner = 0; corner < 4; ++corner) {
      matches.on_board.emplace_back(
          cv::Point2d(squares[index].column + 0.5, squares[index].row + 0.5) + steps[corner]);
      matches.seen.emplace_back(cv::Point2d(marker.corners[corner].u, marker.corners[corner].v));
    }
  }
  return matches;
}

// Tries both layouts; and both ways up, since OpenCV 4 prints AprilTags upside down.
Correspondences FindCharucoMarkers(const cv::Mat& grey, const Board& board) {
  const std::vector<ArucoDetection> markers =
      DetectWithOpenCv(grey, board.markers->family, {.refine_corners = false});
  Correspondences best;
  double least = 0.25;
  for (const bool top_left_white : {false, true}) {
    for (const bool upside_down : {false, true}) {
      const Correspondences matches = MatchMarkers(markers, board, top_left_white, upside_down);
      if (matches.seen.size() < 20) continue;
      if (const double residual = HomographyResidual(matches); residual < least) {
        least = residual;
        best = matches;
      }
    }
  }
  return best;
}

Correspondences FindChessCorners(const cv::Mat& grey, const Board& board) {
  const cv::Size inner(board.columns - 1, board.rows - 1);
  Correspondences matches;
  if (std::min(grey.cols, grey.rows) < 32) return matches;
  if (!cv::findChessboardCorners(
          grey, inner, matches.seen,
          cv::CALIB_CB_ADAPTIVE_THRESH | cv::CALIB_CB_NORMALIZE_IMAGE | cv::CALIB_CB_FAST_CHECK) &&
      !cv::findChessboardCornersSB(grey, inner, matches.seen)) {
    return {};
  }
  for (int i = 0; i < inner.area(); ++i) {
    matches.on_board.emplace_back(cv::Point(1 + i % inner.width, 1 + i / inner.width));
  }
  return matches;
}

// A small picture is quicker to search, but a far board needs every pixel.
Correspondences FindRoughly(const cv::Mat& grey, const Board& board) {
  const double longer = std::max(grey.cols, grey.rows);
  for (const double side : {1400.0, 2800.0, 5600.0}) {
    const Downscaled shrunk = Downscale(grey, side / longer);
    Correspondences matches = board.markers ? FindCharucoMarkers(shrunk.grey, board)
                                            : FindChessCorners(shrunk.grey, board);
    for (cv::Point2f& seen : matches.seen) seen = ApplyHomography(shrunk.whole_from_shrunk, seen);
    if (!matches.seen.empty() || side >= longer || (!board.markers && side > 2000)) return matches;
  }
  return {};
}

// Near one corner, a lens bends the board too little to matter.
std::optional<cv::Matx33d> LocalHomography(const Correspondences& matches, cv::Point2f corner) {
  for (const float reach : {1.1F, 2.1F}) {
    Correspondences near;
    for (std::size_t i = 0; i < matches.seen.size(); ++i) {
      const cv::Point2f step = matches.on_board[i] - corner;
      if (std::max(std::abs(step.x), std::abs(step.y)) > reach) continue;
      near.on_board.push_back(step);
      near.seen.push_back(matches.seen[i]);
    }
    if (near.seen.size() < 8) continue;
    const cv::Mat fitted = cv::findHomography(near.on_board, near.seen);
    if (!fitted.empty()) return cv::Matx33d(fitted);
  }
  return std::nullopt;
}

// Corners in one row or column say nothing of the board's tilt.
bool SpansTheBoard(const BoardView& view) {
  cv::Mat2d points;
  for (const BoardCorner& corner : view)
    points.push_back(cv::Vec2d(corner.on_board.right.value, corner.on_board.down.value));
  if (view.size() < kFewestBoardCorners) return false;
  const cv::PCA spread(points.reshape(1), cv::noArray(), cv::PCA::DATA_AS_ROW);
  return spread.eigenvalues.at<double>(1) > 0.04 * spread.eigenvalues.at<double>(0);
}

}  // namespace

Board KitBoard() {
  return {.columns = 7,
          .rows = 9,
          .square = 24_mm,
          .markers = BoardMarkers{MarkerFamily("aruco_5x5_1000"), 16.8_mm, {969}}};
}

std::vector<BoardSquare> MarkerSquares(const Board& board, bool top_left_white) {
  std::vector<BoardSquare> squares;
  for (int row = 0; row < board.rows; ++row) {
    for (int column = 0; column < board.columns; ++column) {
      if (((row + column) % 2 == 0) == top_left_white) squares.push_back({column, row});
    }
  }
  return squares;
}

BoardView FindBoard(const cv::Mat& grey, const Board& board) {
  const Correspondences matches = FindRoughly(grey, board);
  if (matches.seen.empty()) return {};
  const cv::Mat whole = cv::findHomography(matches.on_board, matches.seen);
  if (whole.empty()) return {};
  const double square =
      SquareInPixels(cv::Matx33d(whole), matches.on_board[matches.on_board.size() / 2]);
  const Downscaled shrunk = Downscale(grey, kWidestSquare / square);
  const double clear = board.markers ? (1 - board.markers->size / board.square) / 2 : 0.2;

  BoardView view;
  for (int row = 1; row < board.rows; ++row) {
    for (int column = 1; column < board.columns; ++column) {
      const auto rough = LocalHomography(matches, cv::Point(column, row));
      if (!rough) continue;
      const auto found = RefineSaddle(shrunk.grey, shrunk.whole_from_shrunk.inv() * *rough, clear);
      if (!found) continue;
      const cv::Point2d seen = ApplyHomography(shrunk.whole_from_shrunk, *found);
      view.push_back({{board.square * column, board.square * row}, {seen.x, seen.y}});
    }
  }
  return SpansTheBoard(view) ? view : BoardView();
}

}  // namespace umpire::calibration
