#pragma once

#include "overlay/toolkit/screen_area.h"

struct GLFWwindow;

namespace umpire::overlay {

// Has a window fill the monitor that it is on, and brings it back to where it was.
class FullScreenSwitch {
 public:
  void Toggle(GLFWwindow* handle);

 private:
  ScreenArea windowed_;
};

}  // namespace umpire::overlay
