#include "overlay/setup/pages/raw_picture.h"

#include <algorithm>

#include "overlay/toolkit/widgets.h"

namespace umpire::overlay::setup {

std::optional<PictureOnScreen> ShowRawPicture(Texture& texture, const cv::Mat& picture,
                                              std::string_view instead) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  if (room.x < 1 || room.y < 1) return std::nullopt;
  if (picture.empty()) {
    const float width = std::min({SizeOf(instead).x + 1, Px(440), room.x});
    ImGui::SetCursorPos(ImGui::GetCursorPos() + ImVec2((room.x - width) / 2, room.y * 0.42F));
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
    Text(instead, colour::kMuted);
    ImGui::PopTextWrapPos();
    return std::nullopt;
  }
  ShowPicture(texture, picture, room);
  const ImVec2 size = ImGui::GetItemRectSize();
  return PictureOnScreen{ImGui::GetItemRectMin(), size, size.x / static_cast<float>(picture.cols)};
}

}  // namespace umpire::overlay::setup
