#pragma once

#include <cstddef>
#include <vector>

namespace umpire::overlay {

// A window or a monitor, in the desktop's coordinates.
struct ScreenArea {
  int x = 0, y = 0, width = 0, height = 0;
};

// The index of the monitor that shows most of the window; 0 if none shows any.
[[nodiscard]] std::size_t MonitorShowing(ScreenArea window,
                                         const std::vector<ScreenArea>& monitors);

}  // namespace umpire::overlay
