// An X server of a test's own, whose pixels can be read at any moment.
#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

#include "tests/support/process.h"

namespace umpire::test {

class XServer {
 public:
  explicit XServer(const std::string& size);  // Such as "1280x720".
  ~XServer();
  XServer(const XServer&) = delete;
  XServer& operator=(const XServer&) = delete;

  // "DISPLAY=:N", for a program's environment.
  [[nodiscard]] const std::string& Display() const { return display_; }
  // A copy of the screen, in BGR, with no pointer drawn on it.
  [[nodiscard]] cv::Mat Pixels() const;

 private:
  Process process_;
  std::string display_;
  void* memory_ = nullptr;
  cv::Mat screen_;  // In that memory.
};

}  // namespace umpire::test
