// The things in the kit that are cut out.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "calibration/canvas/canvas.h"

namespace umpire::calibration {

// It is drawn about an origin of its own, with north, or its front, towards the top of the page.
struct Cutout {
  std::string name;
  cv::Rect2d bounds;
  std::function<void(Canvas&)> draw;
};

// Cutouts of one kind, and what to do with them.
struct KitSection {
  std::string heading, advice;
  std::vector<Cutout> cutouts;
  bool is_cut =
      true;  // Its cutouts are rectangles, laid edge to edge so that they share their cuts.
};

}  // namespace umpire::calibration
