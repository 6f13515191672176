#include "overlay/setup/photo/outline_drag.h"

#include <algorithm>

#include "overlay/toolkit/keys.h"
#include "rules/table/measure.h"

namespace umpire::overlay::setup {

void OutlineDrag::Use(PhotoCanvas& photo, const session::PairedPhoto& paired,
                      session::DraggedOutlines& dragged) {
  const std::optional<calibration::PixelPoint> pixel = photo.Mouse();
  const auto pose_of = [&](const vision::LocatedBase& seen) {
    return dragged.contains(seen.base) ? dragged[seen.base] : seen.place.pose;
  };
  const auto mouse_on = [&](const vision::LocatedBase& seen) {
    return pixel ? Locate(paired.survey.fitted.camera, *pixel, seen.place.seen.height)
                 : std::nullopt;
  };
  if (photo.Canvas().Clicked()) {
    base_.reset();
    Millimetres nearest{5};
    for (const vision::LocatedBase& seen : paired.survey.bases) {
      const std::optional<TablePoint> mouse = mouse_on(seen);
      if (!mouse) continue;
      const UnitAt at{seen.base.unit, {{seen.base.base, pose_of(seen)}}};
      const Millimetres gap = GapBetween(paired.game, at, *mouse).length;
      if (gap >= nearest) continue;
      nearest = gap;
      base_ = seen.base;
      grip_ = pose_of(seen).at - *mouse;
    }
  }
  const auto held = std::ranges::find(paired.survey.bases, base_, &vision::LocatedBase::base);
  if (held == paired.survey.bases.end()) {
    if (photo.Canvas().Held()) photo.PanWithMouse();
    return;
  }
  Pose pose = pose_of(*held);
  const std::optional<TablePoint> mouse = mouse_on(*held);
  if (mouse && photo.Canvas().Held() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, Px(2))) {
    pose.at = *mouse + grip_;
  }
  pose.facing += 0.5_deg * (Pressed('e') - Pressed('q'));
  if (pose != held->place.pose) dragged[held->base] = pose;
}

}  // namespace umpire::overlay::setup
