#include "overlay/far/far_view.h"

#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/widgets.h"

namespace umpire::overlay {

const cv::Mat& FarPictureCache::Get(const FarScene& scene, cv::Size size) {
  if (std::optional<cv::Mat> drawn = drawing_.Take()) picture_ = *drawn;
  if (!drawing_.Busy() && !size.empty() && asked_ != std::pair(scene, size)) {
    asked_ = {scene, size};
    drawing_.Start([scene, size] { return DrawFarPicture(scene, size); });
  }
  return picture_;
}

void FarView::Draw(const session::View& view) {
  const FarScene scene = FarSceneOf(view);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const cv::Mat& picture = own_.Get(scene, {static_cast<int>(room.x), static_cast<int>(room.y)});
  if (picture.empty()) return;
  ShowPicture(texture_, picture, room);
  AnnotateItem(AnnotationKind::kText, "Far view: " + scene.turn + ". " + scene.headline);
  const WithFont small(Font::kSmall);
  DrawText(*ImGui::GetWindowDrawList(), {Px(8), room.y * 0.18F}, colour::kMuted, "F5 goes back");
}

void FarView::UpdateTelevision(const session::View& view, bool& wanted) {
  if (wanted && !television_) television_ = std::make_unique<PictureWindow>("Umpire: far view");
  wanted = wanted && television_->IsOpen();
  if (!wanted) return television_.reset();
  television_->Show(television_picture_.Get(FarSceneOf(view), television_->Size()));
}

}  // namespace umpire::overlay
