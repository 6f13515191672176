// Lens calibration from pictures of a board, handed over one at a time.
#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

#include "calibration/lens.h"
#include "calibration/lens_fit/board.h"

namespace umpire::calibration {

enum class ViewUse {
  kKept,
  kNoBoard,    // Too little of the board was found.
  kAlike,      // It adds nothing to a view already kept; the sharper of the two stays.
  kOtherSize,  // Not the size of the first picture with a board in it.
};

struct ViewOutcome {
  ViewUse use = ViewUse::kNoBoard;
  std::vector<PixelPoint> corners;  // What was found, to draw on the live picture.
};

// Which edge of the board, as the picture shows it, leans away from the camera.
enum class Tilt { kLeft, kRight, kTop, kBottom };

// What the views kept so far cover: the map of those that are still needed.
struct Coverage {
  static constexpr int kColumns = 4;
  static constexpr int kRows = 3;
  static constexpr int kViewsWanted = 10;

  // By row and column of the picture: from 0, not seen, to 1, seen enough.
  std::array<std::array<double, kColumns>, kRows> areas{};
  std::array<bool, 4> tilts{};  // In the order of Tilt.
  int views = 0;
};

// What to do with the board next, in a sentence. Empty once nothing more is needed.
[[nodiscard]] std::string NextAdvice(const Coverage& coverage);

struct LensReport {
  Lens lens;
  int views_used = 0;
  std::vector<std::string> dropped;  // The names of views that disagreed with the rest.
  Pixels residual;                   // Root mean square, over the corners used.
  Pixels focal_plus_minus;           // A 95% bound.
  // A 95% bound on where the lens puts a point, over nine tenths of the picture, once a camera's
  // fit to the table has taken up what it can.
  Pixels plus_minus;
  // Why the lens should not be trusted, each with its remedy. Empty when it is pinned down.
  std::vector<std::string> warnings;
};

// A value: copy it to fit on another thread while the first goes on collecting.
class LensCalibrator {
 public:
  explicit LensCalibrator(const Board& board = KitBoard()) : board_(board) {}

  // `picture` is 8-bit grey or BGR, and is not kept. This takes up to a few tenths of a second.
  // `name` is for the report.
  ViewOutcome Add(const cv::Mat& picture, const std::string& name = {});

  // The same, for corners that are already found. `sharpness` only ranks views that are alike.
  ViewUse Add(const BoardView& corners, cv::Size size, const std::string& name, double sharpness);

  [[nodiscard]] Coverage Covered() const;

  // Takes about a second. Throws InputError if there are too few views for any answer.
  [[nodiscard]] LensReport Fit() const;

 private:
  struct View {
    BoardView corners;
    std::string name;
    double sharpness = 0;
    cv::Matx33d pixel_from_board;  // From millimetres, as if the lens had no distortion.
  };

  // How far the board moves from one view to the other, as a share of the picture's diagonal.
  [[nodiscard]] double DistanceBetweenViews(const View& a, const View& b) const;
  void DropLeastUseful();

  Board board_;
  bool white_on_black_ = false;  // The board is a negative, as the first view of it showed.
  cv::Size size_;
  std::vector<View> views_;
};

}  // namespace umpire::calibration
