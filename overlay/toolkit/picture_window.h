#pragma once

#include <opencv2/core.hpp>
#include <string>

#include "overlay/toolkit/full_screen.h"

namespace umpire::overlay {

// A second window, which only shows a picture. F11 fills its monitor, and Escape closes it. Use it
// on the main window's thread.
class PictureWindow {
 public:
  explicit PictureWindow(const std::string& title);
  ~PictureWindow();
  PictureWindow(const PictureWindow&) = delete;
  PictureWindow& operator=(const PictureWindow&) = delete;

  [[nodiscard]] bool IsOpen() const;
  [[nodiscard]] cv::Size Size() const;
  // Call it every frame. It paints only if the picture, which is BGR, is new or the window has lost
  // it.
  void Show(const cv::Mat& picture);

 private:
  GLFWwindow* handle_ = nullptr;
  FullScreenSwitch full_screen_;
  cv::Mat shown_;
  bool damaged_ = true;
};

}  // namespace umpire::overlay
