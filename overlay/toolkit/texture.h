// Pictures that ImGui can draw. Use them, and destroy them, on the window's thread only.
#pragma once

#include <imgui.h>

#include <opencv2/core/mat.hpp>

#include "overlay/toolkit/job.h"

namespace umpire::overlay {

class Texture {
 public:
  Texture() = default;
  ~Texture();
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  // Shows `picture` (8 bits: grey, BGR or BGRA), which nobody may write to afterwards. Call it
  // every frame: it does nothing unless the picture or the wanted size has changed. The picture is
  // made ready in the background, and shrunk to no less than `pixels_wide` so that it does not
  // shimmer. Until then the one before stays.
  void Show(const cv::Mat& picture, float pixels_wide);

  [[nodiscard]] bool Empty() const { return name_ == 0; }
  // The size, before shrinking, of the picture that is shown now.
  [[nodiscard]] cv::Size PictureSize() const { return picture_size_; }
  [[nodiscard]] ImTextureID Id() const;

 private:
  void Upload(const cv::Mat& rgba);

  unsigned name_ = 0;
  cv::Size size_, picture_size_;
  cv::Mat source_;
  int shrink_ = 0;
  Job<cv::Mat> job_;
};

// Draws `picture` as an ImGui item, as large as fits in `room` and centred there.
void ShowPicture(Texture& texture, const cv::Mat& picture, ImVec2 room);

}  // namespace umpire::overlay
