// Squares the frames of one camera or several to the table, with north up, as one picture.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "calibration/camera.h"
#include "rules/table/table.h"
#include "vision/sources/frame.h"

namespace umpire::vision {

struct FrameOfCamera {
  Frame frame;
  std::shared_ptr<const calibration::Camera> camera;
};

// Each spot comes from the camera that sees it from most nearly overhead. It remembers its warps
// for as long as the cameras' pointers stay the same.
class TableStitcher {
 public:
  TableStitcher(const Table& table, cv::Size size)
      : width_(table.width), depth_(table.depth), size_(size) {}

  // BGR, spanning exactly the table. It is black where no camera sees.
  [[nodiscard]] cv::Mat Stitch(std::span<const FrameOfCamera> frames);

 private:
  struct Warp {
    std::shared_ptr<const calibration::Camera> camera;
    cv::Size reduced;  // What a frame is shrunk to first, so that squaring it does not alias.
    cv::Mat2f grid;    // For some of the picture's pixels, their places in the reduced frame.
    cv::Mat1f merit;   // Of the same pixels. More than 0 where it sees.
    cv::Rect box;      // Round its share of the picture.
    cv::Mat1b mask;    // Its share of that box.
    cv::Mat whole_places, fractions;  // For every pixel of the box, as cv::remap is quickest with.
  };
  [[nodiscard]] Warp WarpFor(const std::shared_ptr<const calibration::Camera>& camera) const;
  void ShareOut();

  Millimetres width_, depth_;
  cv::Size size_;
  std::vector<Warp> warps_;
};

[[nodiscard]] cv::Size SizeOfTablePicture(const Table& table, int longer_side);

}  // namespace umpire::vision
