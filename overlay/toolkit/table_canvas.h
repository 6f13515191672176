// The table seen from above, with north up unless it is turned, and everything that is drawn on it.
// The view and the pointer are in table_canvas.cpp, and the drawing in table_drawing.cpp.
#pragma once

#include <imgui.h>

#include <array>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "overlay/toolkit/fonts.h"
#include "overlay/toolkit/texture.h"
#include "overlay/toolkit/theme.h"
#include "rules/geometry/region.h"
#include "session/picture.h"

namespace umpire::overlay {

struct Pen {
  Colour colour = colour::kText;
  float width = 2;  // As given to Px.
  bool dashed = false;
};

struct LabelLook {
  Colour ink = colour::kText;
  Colour fill = Faded(colour::kBackground, 0.72F);
  Font font = Font::kSmall;
  ImVec2 pivot{0.5F, 0.5F};  // The part of the label that lies on the point; (0, 0) is top left.
  ImVec2 shift{0, 0};        // In pixels.
  bool gives_way = false;    // It is left out where it would cover another label.
};

// The wheel zooms, and a drag with the right or middle button pans; the left is the caller's.
// Keep one from frame to frame, and draw between Begin and End. It is also good for any other flat
// thing that is measured in millimetres.
class TableCanvas {
 public:
  // Takes `size` at ImGui's cursor, as a child window does.
  void Begin(Millimetres width, Millimetres depth, ImVec2 size = {});
  void End();

  // Goes back to the whole table.
  void Fit() { zoom_ = 1; }
  [[nodiscard]] bool Zoomed() const { return zoom_ > 1; }
  void ZoomBy(double factor);
  // Shows the table as from that edge, which is then at the bottom.
  void TurnTo(Edge near) { up_ = InwardFacing(near); }
  // A step across the table as it looks on the screen: x to the right, and y up.
  [[nodiscard]] TableVector AsSeen(TableVector step) const;
  // Moves the table with the mouse, for a caller that has no use for this drag of the left button.
  void PanWithMouse();

  // Where the mouse is, which may be off the table. None unless it is over the canvas, or was
  // pressed there and is still held.
  [[nodiscard]] std::optional<TablePoint> Mouse() const;
  [[nodiscard]] bool Clicked() const { return clicked_; }  // The left button went down here.
  [[nodiscard]] bool Held() const { return held_; }        // And it is still down.
  [[nodiscard]] bool Released() const { return released_; }
  [[nodiscard]] bool RightClicked() const { return right_clicked_; }  // And was not dragged.

  [[nodiscard]] ImVec2 ToScreen(TablePoint point) const;
  [[nodiscard]] TablePoint ToTable(ImVec2 pixel) const;
  // The length that Px(size) covers at the present zoom: how near a click must be.
  [[nodiscard]] Millimetres LengthOf(float size) const;
  [[nodiscard]] ImVec2 TopLeft() const { return corner_; }
  [[nodiscard]] ImVec2 Size() const { return size_; }
  [[nodiscard]] ImDrawList& List() const { return *ImGui::GetWindowDrawList(); }

  // The clean map's cloth, with a faint grid in the game's display unit.
  void DrawGround(DisplayUnit display, bool grid = true) const;
  // The camera's picture squared to the table, each hill's top at its own height. Returns false,
  // and draws nothing, while it has no camera or is not yet ready.
  bool DrawPicture(const session::Picture& picture, const IdVector<Feature>& terrain = {});

  void Line(TablePoint from, TablePoint to, Pen pen) const;
  void Path(const std::vector<TablePoint>& points, Pen pen) const;
  void Arrow(const std::vector<TablePoint>& points, Pen pen) const;
  void Stroke(const Outline& polygon, Pen pen) const;
  void Stroke(const Region& region, Pen pen) const;
  void Circle(TablePoint centre, Millimetres radius, Pen pen) const;
  void Dot(TablePoint centre, float radius, Colour fill) const;  // The radius is as given to Px.
  // An outline may be concave, or even cross itself.
  void Fill(const Outline& polygon, Colour fill) const;
  void Fill(const Region& region, Colour fill) const;
  void Hatch(const Region& region, Colour ink) const;
  // It steps up or down a little to keep off the labels that were drawn before it.
  void Label(TablePoint point, std::string_view text, const LabelLook& look = {}) const;
  // Opposite corners of each that has been drawn in this frame.
  [[nodiscard]] const std::vector<std::array<ImVec2, 2>>& Labels() const { return labels_; }

  // An enlarged view of `centre` with cross hairs, in a corner away from it. `draw` is called with
  // the canvas set to that view. Call it last.
  void Magnify(TablePoint centre, const std::function<void()>& draw);

 private:
  void FollowMouse();
  void PlaceTable();
  [[nodiscard]] std::optional<ImVec2> ClearOfLabels(ImVec2 low, ImVec2 size) const;
  void StrokePixels(std::vector<ImVec2> points, Pen pen, bool closed) const;
  [[nodiscard]] std::vector<ImVec2> ToScreen(const std::vector<TablePoint>& points) const;

  Millimetres width_, depth_;
  ImVec2 corner_, size_;
  TablePoint centre_;
  Degrees up_;  // The bearing that points up the screen.
  double zoom_ = 1;
  double pixels_per_mm_ = 1;
  bool hovered_ = false, clicked_ = false, held_ = false, released_ = false;
  bool right_clicked_ = false;
  int magnified_frame_ = -2;
  Texture texture_;
  mutable std::vector<std::array<ImVec2, 2>> labels_;
};

}  // namespace umpire::overlay
