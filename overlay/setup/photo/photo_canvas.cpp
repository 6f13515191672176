#include "overlay/setup/photo/photo_canvas.h"

#include <algorithm>

#include "overlay/setup/table_map.h"
#include "overlay/toolkit/keys.h"

namespace umpire::overlay::setup {

using calibration::PixelPoint;

void PhotoCanvas::Begin(const session::Picture& photo) {
  width_ = {1. * photo.colour.cols};
  depth_ = {1. * photo.colour.rows};
  canvas_.Begin(width_, depth_);
  canvas_.DrawPicture(photo);
}

void PhotoCanvas::End(const session::Picture& photo, const Points& points, bool wants_more) {
  std::optional<TablePoint> enlarged = wants_more ? canvas_.Mouse() : std::nullopt;
  if (last_touched_ && *last_touched_ < points.size() && (held_ || nudged_ || !wants_more)) {
    enlarged = OnCanvas(points[*last_touched_]);
  }
  if (enlarged) canvas_.Magnify(*enlarged, [&] { canvas_.DrawPicture(photo); });
  canvas_.End();
}

PhotoCanvas::Points PhotoCanvas::Edit(Points points, std::size_t most) {
  if (canvas_.Clicked()) {
    // The last first, since it is drawn on top.
    const auto under = std::find_if(points.rbegin(), points.rend(), [&](PixelPoint point) {
      return IsUnderMouse(canvas_, OnCanvas(point));
    });
    const bool on_point = under != points.rend();
    held_ = on_point || points.size() < most;
    if (held_) last_touched_ = on_point ? points.rend() - under - 1 : std::ssize(points);
    if (held_ && !on_point) points.push_back(*Mouse());
  }
  if (last_touched_ >= points.size()) last_touched_.reset();
  held_ = held_ && canvas_.Held() && last_touched_;
  if (!held_ && canvas_.Held()) canvas_.PanWithMouse();
  if (Norm(ImGui::GetIO().MouseDelta) > 0) nudged_ = false;
  if (!last_touched_) return points;

  PixelPoint& point = points[*last_touched_];
  if (held_ && Mouse() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, Px(2))) point = *Mouse();
  const auto step = [](Key more, Key less) { return 0.5_mm * (Pressed(more) - Pressed(less)); };
  const TableVector nudge{step(Key::kRight, Key::kLeft), step(Key::kUp, Key::kDown)};
  if (nudge != TableVector{}) {
    point = InPhoto(OnCanvas(point) + nudge);
    nudged_ = true;
  }
  return points;
}

TablePoint PhotoCanvas::OnCanvas(PixelPoint pixel) const {
  return {{pixel.u + 0.5}, depth_ - Millimetres{pixel.v + 0.5}};
}

std::optional<PixelPoint> PhotoCanvas::Mouse() const {
  const std::optional<TablePoint> mouse = canvas_.Mouse();
  return mouse ? std::optional(InPhoto(*mouse)) : std::nullopt;
}

PixelPoint PhotoCanvas::InPhoto(TablePoint point) const {
  return {std::clamp(point.x, 0_mm, width_).value - 0.5,
          std::clamp(depth_ - point.y, 0_mm, depth_).value - 0.5};
}

}  // namespace umpire::overlay::setup
