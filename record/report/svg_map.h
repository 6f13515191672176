// Draws on a plan of the table, as SVG, north up.
#pragma once

#include <string>
#include <vector>

#include "record/report/html.h"
#include "rules/game/model/game.h"

namespace umpire::record {

// A part of the table, square to its edges.
struct TableBox {
  TablePoint south_west, north_east;

  static TableBox Around(const std::vector<TablePoint>& points);  // There is at least one.
  [[nodiscard]] TableBox Grown(Millimetres by) const;
  [[nodiscard]] bool Overlaps(const TableBox& other) const;
  [[nodiscard]] TableVector Size() const { return north_east - south_west; }
  [[nodiscard]] TablePoint Centre() const { return south_west + Size() * 0.5; }
};

// Each `style` is a list of CSS classes. Lines and letters are the same size at any scale.
class SvgMap {
 public:
  SvgMap(const TableBox& view, int pixels_wide);

  [[nodiscard]] bool Shows(const TableBox& box) const { return view_.Overlaps(box); }

  void Picture(const TableBox& spans, std::string_view bytes);
  void Box(const TableBox& box, const std::string& style);
  void Polygon(const Outline& corners, const std::string& style);
  void Line(const Outline& points, const std::string& style);
  void Arrow(const Outline& points, const std::string& style);
  void Dot(TablePoint at, const std::string& style);
  // With a heavier line on its front. `tip` shows under the pointer.
  void Piece(const Base& base, Pose pose, const std::string& style, const std::string& tip = "");
  void ScaleBar(DisplayUnit unit);

  // Labels keep clear of this.
  void Occupy(const TableBox& box) { taken_.push_back(box); }
  // On `thing` if that is free, and else beside it. It is left out if there is no room.
  void Label(const std::string& text, const TableBox& thing, const std::string& style);

  [[nodiscard]] Html Svg(const std::string& description) const;

 private:
  [[nodiscard]] double X(TablePoint point) const { return (point.x - view_.south_west.x) / pixel_; }
  [[nodiscard]] double Y(TablePoint point) const { return (view_.north_east.y - point.y) / pixel_; }
  [[nodiscard]] Html PointList(const Outline& points) const;
  [[nodiscard]] Html BoxAttributes(const TableBox& box) const;

  TableBox view_;
  Millimetres pixel_;
  Html shapes_, labels_;
  std::vector<TableBox> taken_;
};

}  // namespace umpire::record
