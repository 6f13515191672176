#include "overlay/toolkit/screen_area.h"

#include <algorithm>
#include <opencv2/core/types.hpp>

namespace umpire::overlay {

std::size_t MonitorShowing(ScreenArea window, const std::vector<ScreenArea>& monitors) {
  const auto box = [](ScreenArea area) {
    return cv::Rect(area.x, area.y, area.width, area.height);
  };
  const auto overlap = [&](ScreenArea monitor) { return (box(window) & box(monitor)).area(); };
  return std::ranges::max_element(monitors, {}, overlap) - monitors.begin();
}

}  // namespace umpire::overlay
