// The EXIF tags that bear on measuring, by libexif.
#pragma once

#include <opencv2/core/types.hpp>
#include <optional>
#include <string_view>

#include "rules/vocabulary/units.h"

namespace umpire::vision {

struct Exif {
  std::optional<int> orientation;  // 1 to 8.
  std::optional<Millimetres> focal_length_on_35mm_film;
  double digital_zoom = 1;
  std::optional<cv::Size2d> size_as_taken;
};

// `block` is as a photo file holds it. A damaged one gives what can be read of it.
[[nodiscard]] Exif ReadExif(std::string_view block);

}  // namespace umpire::vision
