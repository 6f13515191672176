// The standard families of square markers, and OpenCV's own detector for them.
#pragma once

#include <array>
#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "calibration/pixel.h"
#include "rules/vocabulary/ids.h"

namespace umpire::calibration {

// A marker's black square as printed: row 0 is its top edge, and column 0 its left.
struct MarkerCells {
  int side = 0;            // Cells along an edge, with the black border: 6 for a 4x4 family.
  std::uint64_t bits = 0;  // The cells inside the border by rows, the last lowest. 1 is white.

  // The border is black, and everything beyond it is the white margin.
  [[nodiscard]] constexpr bool IsWhite(int row, int column) const {
    if (row < 0 || column < 0 || row >= side || column >= side) return true;
    if (row == 0 || column == 0 || row == side - 1 || column == side - 1) return false;
    return ((bits >> ((side - 2 - row) * (side - 2) + side - 2 - column)) & 1U) != 0;
  }
  bool operator==(const MarkerCells&) const = default;
};

// A light handle, cheap to copy.
class MarkerFamily {
 public:
  // By its name in a game file: "aruco_4x4_250". Throws InputError, with the names, for any other.
  explicit MarkerFamily(std::string_view name);

  [[nodiscard]] static std::vector<std::string> Names();

  [[nodiscard]] std::string_view Name() const;
  [[nodiscard]] int Count() const;  // Ids run from 0 to one less than this.
  [[nodiscard]] int Side() const;   // As in MarkerCells.

  // AprilTags stand as in their authors' pictures; OpenCV 4 has them upside down. Throws
  // InputError for an id that the family lacks.
  [[nodiscard]] MarkerCells Cells(MarkerId id) const;

  bool operator==(const MarkerFamily&) const = default;

 private:
  std::size_t index_ = 0;
};

struct ArucoSettings {
  Pixels smallest_side{12};  // Smaller squares are passed over.
  // The threshold is tried with windows of these widths, in pixels. These are OpenCV's defaults.
  int first_window = 3, last_window = 23, window_step = 10;
  bool refine_corners = true;
  int samples_per_cell = 4;
};

// Just as OpenCV comes, which passes over squares that are small beside the picture.
[[nodiscard]] ArucoSettings ArucoDefaults(cv::Size picture);

struct ArucoDetection {
  MarkerId id;
  std::array<PixelPoint, 4> corners;  // Clockwise from the top left of MarkerCells.
};

// Runs OpenCV's ArUco detector, on as many threads as cv::setNumThreads allows. `picture` has
// 8 bits a channel, grey or BGR.
[[nodiscard]] std::vector<ArucoDetection> DetectWithOpenCv(const cv::Mat& picture,
                                                           MarkerFamily family,
                                                           const ArucoSettings& settings = {});

}  // namespace umpire::calibration
