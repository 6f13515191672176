#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "session/picture.h"
#include "vision/survey/table_stitcher.h"

namespace umpire::session {

// The newest frame from each camera, as one picture that spans exactly the table, north up.
class TablePicture {
 public:
  explicit TablePicture(int longer_side) : longer_side_(longer_side) {}

  // Cheap: nothing is drawn until it is asked for. With a null `pose`, that camera is left out.
  void Show(std::size_t camera, const vision::Frame& frame,
            std::shared_ptr<const calibration::Camera> pose);

  // These are empty until a frame has been shown with a pose.
  [[nodiscard]] cv::Mat Stitched(const Table& table);
  [[nodiscard]] const std::string& Jpeg(const Table& table);

 private:
  int longer_side_;
  std::map<std::size_t, vision::FrameOfCamera> frames_;
  std::optional<vision::TableStitcher> stitcher_;
  std::string jpeg_;
};

// For the picture that a match keeps with a ruling, and for the one that a screen shows.
constexpr int kKeptPictureSide = 1600, kShownPictureSide = 2400;

}  // namespace umpire::session
