#pragma once

#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>

#include "calibration/camera.h"
#include "rules/game/model/game.h"
#include "vision/sources/frame.h"

namespace umpire::session {

// Squares one camera's frames to the table, with north up.
class TableWarp {
 public:
  TableWarp(const calibration::Camera& camera, const Table& table, cv::Size size);
  [[nodiscard]] cv::Mat Square(const vision::Frame& frame) const;

 private:
  cv::Size reduced_;  // What a frame is shrunk to first, so that squaring it does not alias.
  cv::Mat sources_;   // For each pixel of the picture, its place in the reduced frame.
};

// Makes the picture that a match keeps with a ruling: a JPEG that spans exactly the table, north
// up.
class TablePicture {
 public:
  // Cheap: nothing is drawn until it is asked for.
  void Show(const vision::Frame& frame, std::shared_ptr<const calibration::Camera> camera);

  // Empty until a frame has been shown with a camera.
  [[nodiscard]] const std::string& Jpeg(const Table& table);

 private:
  std::optional<vision::Frame> frame_;
  std::shared_ptr<const calibration::Camera> camera_;
  std::optional<TableWarp> warp_;
  std::string jpeg_;
};

}  // namespace umpire::session
