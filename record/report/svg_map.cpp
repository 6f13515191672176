#include "record/report/svg_map.h"

#include <utf8proc.h>

#include <algorithm>

#include "record/text/strings.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::record {
namespace {

// A browser's font is unknown, so this errs on the wide side.
double LabelPixels(const std::string& text) {
  int columns = 0;
  for (const char32_t character : ToCharacters(text)) {
    columns += utf8proc_charwidth(static_cast<utf8proc_int32_t>(character));
  }
  return 7.0 * columns + 4;
}

// The longest of 1, 2, 5, 10, 20... of `unit` that is within `most`.
Millimetres RoundLength(Millimetres most, DisplayUnit unit) {
  const Millimetres one = unit == DisplayUnit::kInches ? kInch : 1_mm;
  const Millimetres decade = one * std::pow(10, std::floor(std::log10(most / one)));
  if (decade * 5 <= most) return decade * 5;
  return decade * 2 <= most ? decade * 2 : decade;
}

}  // namespace

TableBox TableBox::Around(const std::vector<TablePoint>& points) {
  TableBox box{points.at(0), points.at(0)};
  for (const auto& [x, y] : points) {
    box = {{std::min(box.south_west.x, x), std::min(box.south_west.y, y)},
           {std::max(box.north_east.x, x), std::max(box.north_east.y, y)}};
  }
  return box;
}

TableBox TableBox::Grown(Millimetres by) const {
  return {south_west - TableVector{by, by}, north_east + TableVector{by, by}};
}

bool TableBox::Overlaps(const TableBox& other) const {
  return south_west.x < other.north_east.x && other.south_west.x < north_east.x &&
         south_west.y < other.north_east.y && other.south_west.y < north_east.y;
}

SvgMap::SvgMap(const TableBox& view, int pixels_wide)
    : view_(view), pixel_(view.Size().x / pixels_wide) {}

Html SvgMap::PointList(const Outline& points) const {
  Html list;
  for (const TablePoint point : points) list.Add("{},{} ", {X(point), Y(point)});
  return list;
}

Html SvgMap::BoxAttributes(const TableBox& box) const {
  return {R"(x="{}" y="{}" width="{}" height="{}")",
          {X(box.south_west), Y(box.north_east), box.Size().x / pixel_, box.Size().y / pixel_}};
}

void SvgMap::Picture(const TableBox& spans, std::string_view bytes) {
  shapes_.Add(R"(<image {} preserveAspectRatio="none" href="{}"/>)",
              {BoxAttributes(spans), Html::PictureUrl(bytes)});
}

void SvgMap::Box(const TableBox& box, const std::string& style) {
  shapes_.Add(R"(<rect class="{}" {}/>)", {style, BoxAttributes(box)});
}

void SvgMap::Polygon(const Outline& corners, const std::string& style) {
  shapes_.Add(R"(<polygon class="{}" points="{}"/>)", {style, PointList(corners)});
}

void SvgMap::Line(const Outline& points, const std::string& style) {
  shapes_.Add(R"(<polyline class="{}" points="{}"/>)", {style, PointList(points)});
}

void SvgMap::Arrow(const Outline& points, const std::string& style) {
  const Millimetres head = pixel_ * 10;
  const auto behind = std::find_if(points.rbegin(), points.rend(), [&](TablePoint point) {
    return Distance(point, points.back()) > head;
  });
  if (behind == points.rend()) return;  // Too short to see.
  const TablePoint tip = points.back();
  const TableVector back = (*behind - tip) * (head / Distance(*behind, tip));
  const TableVector aside = TableVector{back.y, -back.x} * 0.45;
  Outline shaft(points.begin(), behind.base());
  shaft.push_back(tip + back);
  Line(shaft, "shaft " + style);
  Polygon({tip, tip + back + aside, tip + back - aside}, "head " + style);
}

void SvgMap::Dot(TablePoint at, const std::string& style) {
  shapes_.Add(R"(<circle class="{}" cx="{}" cy="{}" r="4"/>)", {style, X(at), Y(at)});
  Occupy(TableBox{at, at}.Grown(pixel_ * 4));
}

void SvgMap::Piece(const Base& base, Pose pose, const std::string& style, const std::string& tip) {
  const double right = base.frontage / pixel_ / 2;
  const double forward = base.depth / pixel_ / 2;
  Html shape;
  if (base.shape == BaseShape::kRectangle) {
    shape.Add(R"(<path d="M{} {}H{}V{}H{}z"/><path class="front" d="M{} {}H{}"/>)",
              {-right, -forward, right, forward, -right, -right, -forward, right});
  } else {
    const double diagonal = std::sqrt(0.5);
    shape.Add(R"(<ellipse rx="{}" ry="{}"/><path class="front" d="M{} {}A{} {} 0 0 1 {} {}"/>)",
              {right, forward, -right * diagonal, -forward * diagonal, right, forward,
               right * diagonal, -forward * diagonal});
  }
  if (!tip.empty()) shape.Add("<title>{}</title>", {tip});
  shapes_.Add(R"svg(<g class="{}" transform="translate({} {}) rotate({})">{}</g>)svg",
              {style, X(pose.at), Y(pose.at), pose.facing.value, shape});
}

void SvgMap::ScaleBar(DisplayUnit unit) {
  const Millimetres length = RoundLength(view_.Size().x / 6, unit);
  const TablePoint start = view_.south_west + TableVector{pixel_ * 24, pixel_ * 9};
  const TablePoint end = start + TableVector{length, 0_mm};
  const TableVector tick{0_mm, pixel_ * 5};
  Line({start + tick, start, end, end + tick}, "scale");
  const TableBox bar = TableBox{start, end + tick}.Grown(pixel_);
  Occupy(bar);
  Label(FormatLength(length, unit), bar, "place");
}

void SvgMap::Label(const std::string& text, const TableBox& thing, const std::string& style) {
  const TableVector half{pixel_ * LabelPixels(text) / 2, pixel_ * 7};
  const TableVector clear = thing.Size() * 0.5 + half + TableVector{pixel_, pixel_};
  const TablePoint least = view_.south_west + half;
  const TablePoint most = view_.north_east - half;
  for (const auto& [east, north] :
       {std::pair(0, 0), {0, -1}, {0, 1}, {1, 0}, {-1, 0}, {1, -1}, {-1, -1}, {1, 1}, {-1, 1}}) {
    const TablePoint wanted = thing.Centre() + TableVector{clear.x * east, clear.y * north};
    const TablePoint at{std::max(least.x, std::min(wanted.x, most.x)),
                        std::max(least.y, std::min(wanted.y, most.y))};
    const TableBox box{at - half, at + half};
    if (std::ranges::any_of(taken_, [&](const TableBox& other) { return box.Overlaps(other); })) {
      continue;
    }
    Occupy(box);
    labels_.Add(R"(<text class="{}" x="{}" y="{}">{}</text>)", {style, X(at), Y(at) + 4, text});
    return;
  }
}

Html SvgMap::Svg(const std::string& description) const {
  return {"<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">{}{}</svg>\n",
          {X(view_.north_east), Y(view_.south_west), description, shapes_, labels_}};
}

}  // namespace umpire::record
