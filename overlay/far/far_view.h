// The far view: in place of the match screen, or in a second window for a television.
#pragma once

#include <memory>

#include "overlay/far/far_picture.h"
#include "overlay/toolkit/job.h"
#include "overlay/toolkit/picture_window.h"
#include "overlay/toolkit/texture.h"

namespace umpire::overlay {

// The newest far picture of one size. It is drawn in the background.
class FarPictureCache {
 public:
  [[nodiscard]] const cv::Mat& Get(const FarScene& scene, cv::Size size);

 private:
  std::pair<FarScene, cv::Size> asked_;
  cv::Mat picture_;
  Job<cv::Mat> drawing_;
};

class FarView {
 public:
  // Fills the present ImGui window.
  void Draw(const session::View& view);
  // Call it every frame. `wanted` is cleared if the second window is closed, or cannot be opened.
  void UpdateTelevision(const session::View& view, bool& wanted);

 private:
  FarPictureCache own_, television_picture_;
  Texture texture_;
  std::unique_ptr<PictureWindow> television_;
};

}  // namespace umpire::overlay
