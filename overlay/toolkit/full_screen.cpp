#include "overlay/toolkit/full_screen.h"

#include <GLFW/glfw3.h>

namespace umpire::overlay {
namespace {

// Null if there is none.
GLFWmonitor* MonitorOf(ScreenArea window) {
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  std::vector<ScreenArea> areas(count);
  for (int i = 0; i < count; ++i) {
    glfwGetMonitorWorkarea(monitors[i], &areas[i].x, &areas[i].y, &areas[i].width,
                           &areas[i].height);
  }
  return count > 0 ? monitors[MonitorShowing(window, areas)] : nullptr;
}

}  // namespace

void FullScreenSwitch::Toggle(GLFWwindow* handle) {
  ScreenArea& was = windowed_;
  if (glfwGetWindowMonitor(handle) != nullptr) {
    return glfwSetWindowMonitor(handle, nullptr, was.x, was.y, was.width, was.height, 0);
  }
  glfwGetWindowPos(handle, &was.x, &was.y);
  glfwGetWindowSize(handle, &was.width, &was.height);
  if (GLFWmonitor* monitor = MonitorOf(was)) {
    const GLFWvidmode& mode = *glfwGetVideoMode(monitor);
    glfwSetWindowMonitor(handle, monitor, 0, 0, mode.width, mode.height, mode.refreshRate);
  }
}

}  // namespace umpire::overlay
