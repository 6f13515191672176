// Placing the corner of a chequer to a small part of a pixel.
#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

namespace umpire::calibration {

[[nodiscard]] inline cv::Point2d ApplyHomography(const cv::Matx33d& homography, cv::Point2d point) {
  const cv::Vec3d to = homography * cv::Vec3d(point.x, point.y, 1);
  return {to[0] / to[2], to[1] / to[2]};
}

// Finds the point about which the picture is the same when turned half round. Neither blur nor
// exposure moves that point, though both move an edge.
//
// `pixel_from_board` is rough; the board is counted in squares, from the corner. `clear` is how far
// to each side of an edge the squares are plain. Returns nullopt if no such corner is there, as
// when a finger covers it.
[[nodiscard]] std::optional<cv::Point2d> RefineSaddle(const cv::Mat& grey,
                                                      const cv::Matx33d& pixel_from_board,
                                                      double clear);

}  // namespace umpire::calibration
