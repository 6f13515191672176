#pragma once

#include <imgui.h>

#include <optional>
#include <string_view>

#include "calibration/pixel.h"
#include "overlay/toolkit/texture.h"

namespace umpire::overlay::setup {

// Where the camera's own picture, not squared to the table, lies on the screen.
struct PictureOnScreen {
  ImVec2 corner, size;
  float scale = 1;

  [[nodiscard]] ImVec2 operator()(calibration::PixelPoint pixel) const {
    return {corner.x + static_cast<float>(pixel.u + 0.5) * scale,
            corner.y + static_cast<float>(pixel.v + 0.5) * scale};
  }
};

// Fills the room that is left with the picture, or with the words if there is none.
std::optional<PictureOnScreen> ShowRawPicture(Texture& texture, const cv::Mat& picture,
                                              std::string_view instead);

}  // namespace umpire::overlay::setup
