#include "overlay/toolkit/table_canvas.h"

#include <fmt/core.h>

#include <algorithm>

#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/widgets.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::overlay {
namespace {

constexpr double kGreatestZoom = 24;

}  // namespace

void TableCanvas::Begin(Millimetres width, Millimetres depth, ImVec2 size) {
  ImGui::BeginChild("Table", size, false,
                    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  width_ = std::max(width, 1_mm);
  depth_ = std::max(depth, 1_mm);
  corner_ = ImGui::GetCursorScreenPos();
  size_ = {std::max(ImGui::GetContentRegionAvail().x, Px(60)),
           std::max(ImGui::GetContentRegionAvail().y, Px(60))};
  ImGui::InvisibleButton("Cloth", size_,
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  labels_.clear();
  PlaceTable();
  FollowMouse();
  Annotate(AnnotationKind::kTable, fmt::format("{} {}", width_.value, depth_.value),
           ToScreen(TablePoint{0_mm, depth_}), ToScreen(TablePoint{width_, 0_mm}));
}

void TableCanvas::End() { ImGui::EndChild(); }

void TableCanvas::PlaceTable() {
  const float margin = Px(36);
  const TableVector extent = AsSeen({width_, depth_});
  pixels_per_mm_ = zoom_ * std::min((size_.x - margin) / std::abs(extent.x.value),
                                    (size_.y - margin) / std::abs(extent.y.value));
  if (!Zoomed()) centre_ = {width_ / 2, depth_ / 2};
  centre_ = {std::clamp(centre_.x, 0_mm, width_), std::clamp(centre_.y, 0_mm, depth_)};
}

void TableCanvas::FollowMouse() {
  const ImGuiIO& io = ImGui::GetIO();
  hovered_ = ImGui::IsItemHovered();
  clicked_ = hovered_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
  released_ = held_ && !ImGui::IsMouseDown(ImGuiMouseButton_Left);
  held_ = clicked_ || (held_ && !released_);
  right_clicked_ = (hovered_ || held_) && ImGui::IsMouseReleased(ImGuiMouseButton_Right) &&
                   Norm(io.MousePos - io.MouseClickedPos[ImGuiMouseButton_Right]) < Px(4);
  // While the left button holds something, the wheel is the caller's too.
  if (held_) return;
  if (ImGui::IsItemActive()) PanWithMouse();
  if (hovered_ && io.MouseWheel != 0) {
    const TablePoint under = ToTable(io.MousePos);
    ZoomBy(std::pow(1.25, io.MouseWheel));
    centre_ = centre_ + (under - ToTable(io.MousePos));
    PlaceTable();
  }
}

void TableCanvas::ZoomBy(double factor) {
  zoom_ = std::clamp(zoom_ * factor, 1., kGreatestZoom);
  if (zoom_ < 1.01) zoom_ = 1;
  PlaceTable();
}

void TableCanvas::PanWithMouse() {
  centre_ = centre_ - (ToTable(ImGui::GetIO().MouseDelta) - ToTable({0, 0}));
  PlaceTable();
}

std::optional<TablePoint> TableCanvas::Mouse() const {
  if (!(hovered_ || held_ || released_) || !ImGui::IsMousePosValid()) return std::nullopt;
  return ToTable(ImGui::GetIO().MousePos);
}

TableVector TableCanvas::AsSeen(TableVector step) const {
  if (up_ == 0_deg) return step;
  const LocalPoint seen = ToLocal({{}, up_}, TablePoint{} + step);
  return {seen.right, seen.forward};
}

ImVec2 TableCanvas::ToScreen(TablePoint point) const {
  const TableVector step = AsSeen(point - centre_) * pixels_per_mm_;
  return corner_ + size_ * 0.5F +
         ImVec2(static_cast<float>(step.x.value), static_cast<float>(-step.y.value));
}

std::vector<ImVec2> TableCanvas::ToScreen(const std::vector<TablePoint>& points) const {
  std::vector<ImVec2> pixels;
  pixels.reserve(points.size());
  for (const TablePoint point : points) pixels.push_back(ToScreen(point));
  return pixels;
}

TablePoint TableCanvas::ToTable(ImVec2 pixel) const {
  const ImVec2 step = pixel - corner_ - size_ * 0.5F;
  return umpire::ToTable({centre_, up_}, {{step.x / pixels_per_mm_}, {-step.y / pixels_per_mm_}});
}

Millimetres TableCanvas::LengthOf(float size) const { return {Px(size) / pixels_per_mm_}; }

void TableCanvas::DrawGround(DisplayUnit display, bool grid) const {
  Fill(Outline{{}, {width_, 0_mm}, {width_, depth_}, {0_mm, depth_}}, colour::kGround);
  const Millimetres pitch = display == DisplayUnit::kInches ? kInch * 12 : 300_mm;
  if (!grid || pitch < LengthOf(12)) return;
  const Pen faint{Faded(colour::kText, 0.06F), 1};
  for (Millimetres x = pitch; x < width_; x += pitch) Line({x, 0_mm}, {x, depth_}, faint);
  for (Millimetres y = pitch; y < depth_; y += pitch) Line({0_mm, y}, {width_, y}, faint);
}

void TableCanvas::Magnify(TablePoint centre, const std::function<void()>& draw) {
  magnified_frame_ = ImGui::GetFrameCount();
  const ImVec2 corner = corner_, size = size_;
  const TablePoint was = centre_;
  const double pixels_per_mm = pixels_per_mm_;
  const float side = std::min({Px(230), size.x / 2.5F, size.y / 2}), gap = Px(10);
  const bool on_left = ToScreen(centre).x > corner.x + size.x / 2;
  corner_ = corner + ImVec2(on_left ? gap : size.x - side - gap, size.y - side - gap);
  size_ = {side, side};
  centre_ = centre;
  pixels_per_mm_ = std::max(pixels_per_mm * 2.5, side / 70.);

  ImDrawList& list = List();
  list.PushClipRect(corner_, corner_ + size_, true);
  list.AddRectFilled(corner_, corner_ + size_, colour::kBackground);
  labels_.clear();
  draw();
  const ImVec2 middle = corner_ + size_ * 0.5F;
  for (const ImVec2 way : {ImVec2(1, 0), ImVec2(-1, 0), ImVec2(0, 1), ImVec2(0, -1)}) {
    list.AddLine(middle + way * Px(6), middle + way * Px(22), colour::kBackground, Px(3));
    list.AddLine(middle + way * Px(6), middle + way * Px(22), colour::kText, Px(1));
  }
  list.PopClipRect();
  list.AddRect(corner_, corner_ + size_, colour::kText, Px(3), 0, Px(2));
  Annotate(AnnotationKind::kText, "Magnifier", corner_, corner_ + size_);

  corner_ = corner;
  size_ = size;
  centre_ = was;
  pixels_per_mm_ = pixels_per_mm;
}

}  // namespace umpire::overlay
