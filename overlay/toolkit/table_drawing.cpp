// The canvas's lines, fills, labels and picture.
#include <algorithm>
#include <array>

#include "calibration/camera.h"
#include "overlay/toolkit/annotations.h"
#include "overlay/toolkit/imgui_versions.h"
#include "overlay/toolkit/table_canvas.h"
#include "overlay/toolkit/widgets.h"
#include "session/picture.h"

namespace umpire::overlay {
namespace {

// A strip with level top and bottom: south-west, south-east, north-east, north-west.
using Trapezium = std::array<TablePoint, 4>;

TablePoint Between(TablePoint a, TablePoint b, double part) { return a + (b - a) * part; }

// The sides of all of a region's rings that are not level, each running northwards.
std::vector<std::pair<TablePoint, TablePoint>> RisingSides(const Region& region) {
  std::vector<std::pair<TablePoint, TablePoint>> sides;
  const auto add = [&](const Outline& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const TablePoint a = ring[i], b = ring[(i + 1) % ring.size()];
      if (a.y != b.y) sides.emplace_back(a.y < b.y ? a : b, a.y < b.y ? b : a);
    }
  };
  for (const Patch& patch : region) {
    add(patch.outline);
    std::ranges::for_each(patch.holes, add);
  }
  std::ranges::sort(sides, {}, [](const auto& side) { return side.first.y; });
  return sides;
}

// Cuts a region into strips at the level of each corner. Unlike a triangulation it is quick enough
// for every frame, and takes an outline that crosses itself, as one may while it is being traced.
std::vector<Trapezium> StripsOf(const Region& region) {
  const auto sides = RisingSides(region);
  std::vector<Millimetres> levels;
  for (const auto& [low, high] : sides) levels.insert(levels.end(), {low.y, high.y});
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

  std::vector<Trapezium> strips;
  std::vector<std::pair<TablePoint, TablePoint>> open, cuts;
  auto next = sides.begin();
  for (std::size_t i = 0; i + 1 < levels.size(); ++i) {
    std::erase_if(open, [&](const auto& side) { return side.second.y <= levels[i]; });
    while (next != sides.end() && next->first.y <= levels[i]) open.push_back(*next++);
    cuts.clear();
    for (const auto& [low, high] : open) {
      cuts.emplace_back(Between(low, high, (levels[i] - low.y) / (high.y - low.y)),
                        Between(low, high, (levels[i + 1] - low.y) / (high.y - low.y)));
    }
    std::ranges::sort(cuts, {}, [](const auto& cut) { return cut.first.x + cut.second.x; });
    for (std::size_t k = 0; k + 1 < cuts.size(); k += 2) {
      strips.push_back({cuts[k].first, cuts[k + 1].first, cuts[k + 1].second, cuts[k].second});
    }
  }
  return strips;
}

// Covers `strip` with the picture, in cells small enough that the lens does not bend within one.
void DrawSquared(const TableCanvas& canvas, const calibration::Camera& camera,
                 const Trapezium& strip, Millimetres height, Millimetres cell) {
  const auto count = [&](Millimetres side) { return static_cast<int>(side / cell) + 1; };
  const int columns = count(std::max(strip[1].x - strip[0].x, strip[2].x - strip[3].x));
  const int rows = count(strip[3].y - strip[0].y);
  struct Corner {
    ImVec2 at, uv;
    bool projected = false, in_picture = false;
  };
  std::vector<Corner> corners;
  for (int row = 0; row <= rows; ++row) {
    const double up = static_cast<double>(row) / rows;
    for (int column = 0; column <= columns; ++column) {
      const TablePoint point = Between(Between(strip[0], strip[3], up),
                                       Between(strip[1], strip[2], up), 1. * column / columns);
      const auto pixel = calibration::Project(camera, point, height);
      Corner& corner = corners.emplace_back(Corner{.at = canvas.ToScreen(point)});
      if (!pixel) continue;
      corner.uv = {static_cast<float>((pixel->u + 0.5) / camera.lens.width),
                   static_cast<float>((pixel->v + 0.5) / camera.lens.height)};
      corner.projected = true;
      corner.in_picture = calibration::InPicture(camera.lens, *pixel);
    }
  }
  for (int i = 0; i < rows * (columns + 1); ++i) {
    if (i % (columns + 1) == columns) continue;
    const std::array quad{corners[i], corners[i + 1], corners[i + columns + 2],
                          corners[i + columns + 1]};
    if (!std::ranges::all_of(quad, &Corner::projected) ||
        std::ranges::none_of(quad, &Corner::in_picture)) {
      continue;
    }
    canvas.List().PrimReserve(6, 4);
    canvas.List().PrimQuadUV(quad[0].at, quad[1].at, quad[2].at, quad[3].at, quad[0].uv, quad[1].uv,
                             quad[2].uv, quad[3].uv, IM_COL32_WHITE);
  }
}

}  // namespace

bool TableCanvas::DrawPicture(const session::Picture& picture, const IdVector<Feature>& terrain) {
  if (!picture.camera && !picture.squared) return false;
  const bool magnified = magnified_frame_ >= ImGui::GetFrameCount() - 1;
  texture_.Show(picture.colour,
                magnified ? 1e6F : static_cast<float>(width_.value * pixels_per_mm_));
  if (texture_.Empty() || texture_.PictureSize() != picture.colour.size()) return false;
  if (picture.squared) {
    List().AddImageQuad(texture_.Id(), ToScreen(TablePoint{0_mm, depth_}),
                        ToScreen(TablePoint{width_, depth_}), ToScreen(TablePoint{width_, 0_mm}),
                        ToScreen(TablePoint{}));
    return true;
  }
  const Millimetres cell = std::max(width_, depth_) / 40;
  PushDrawTexture(List(), texture_.Id());
  DrawSquared(*this, *picture.camera, {{{}, {width_, 0_mm}, {width_, depth_}, {0_mm, depth_}}}, {},
              cell);
  std::vector<const Feature*> hills;
  for (const Feature& feature : terrain) {
    if (feature.height > 0_mm && !feature.is_line) hills.push_back(&feature);
  }
  std::ranges::stable_sort(hills, {}, &Feature::height);
  for (const Feature* hill : hills) {
    for (const Trapezium& strip : StripsOf({{.outline = hill->points}})) {
      DrawSquared(*this, *picture.camera, strip, hill->height, cell);
    }
  }
  PopDrawTexture(List());
  return true;
}

void TableCanvas::StrokePixels(std::vector<ImVec2> points, Pen pen, bool closed) const {
  if (points.size() < 2) return;
  if (!pen.dashed) {
    return List().AddPolyline(points.data(), static_cast<int>(points.size()), pen.colour,
                              closed ? ImDrawFlags_Closed : 0, Px(pen.width));
  }
  if (closed) points.push_back(points.front());
  const float dash = Px(7), period = Px(12);
  float phase = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const ImVec2 from = points[i - 1], step = points[i] - from;
    const float length = std::min(Norm(step), 1e5F);
    for (int n = 0; static_cast<float>(n) * period - phase < length; ++n) {
      const float start = static_cast<float>(n) * period - phase;
      const float begin = std::max(start, 0.F), end = std::min(start + dash, length);
      if (end <= begin) continue;
      const std::array ends{from + step * (begin / Norm(step)), from + step * (end / Norm(step))};
      List().AddPolyline(ends.data(), 2, pen.colour, 0, Px(pen.width));
    }
    phase = std::fmod(phase + length, period);
  }
}

void TableCanvas::Line(TablePoint from, TablePoint to, Pen pen) const { Path({from, to}, pen); }

void TableCanvas::Path(const std::vector<TablePoint>& points, Pen pen) const {
  StrokePixels(ToScreen(points), pen, false);
}

void TableCanvas::Arrow(const std::vector<TablePoint>& points, Pen pen) const {
  std::vector<ImVec2> pixels = ToScreen(points);
  if (pixels.size() < 2) return;
  const ImVec2 tip = pixels.back(), step = tip - pixels[pixels.size() - 2];
  if (const float head = Px(5 + 2.5F * pen.width); Norm(step) > 1) {
    const ImVec2 back = step * (std::min(head, Norm(step)) / Norm(step));
    const ImVec2 across(-back.y / 2, back.x / 2);
    List().AddTriangleFilled(tip, tip - back + across, tip - back - across, pen.colour);
    pixels.back() = tip - back * 0.9F;
  }
  StrokePixels(std::move(pixels), pen, false);
}

void TableCanvas::Stroke(const Outline& polygon, Pen pen) const {
  StrokePixels(ToScreen(polygon), pen, true);
}

void TableCanvas::Stroke(const Region& region, Pen pen) const {
  for (const Patch& patch : region) {
    Stroke(patch.outline, pen);
    for (const Outline& hole : patch.holes) Stroke(hole, pen);
  }
}

void TableCanvas::Circle(TablePoint centre, Millimetres radius, Pen pen) const {
  Outline ring;
  for (int i = 0; i < 72; ++i) {
    ring.push_back(umpire::ToTable({centre, 5_deg * i}, {0_mm, radius}));
  }
  Stroke(ring, pen);
}

void TableCanvas::Dot(TablePoint centre, float radius, Colour fill) const {
  List().AddCircleFilled(ToScreen(centre), Px(radius + 1.5F), colour::kBackground);
  List().AddCircleFilled(ToScreen(centre), Px(radius), fill);
}

void TableCanvas::Fill(const Outline& polygon, Colour fill) const {
  Fill(Region{{.outline = polygon}}, fill);
}

void TableCanvas::Fill(const Region& region, Colour fill) const {
  const ImVec2 solid = ImGui::GetFontTexUvWhitePixel();
  for (const Trapezium& strip : StripsOf(region)) {
    List().PrimReserve(6, 4);
    List().PrimQuadUV(ToScreen(strip[0]), ToScreen(strip[1]), ToScreen(strip[2]),
                      ToScreen(strip[3]), solid, solid, solid, solid, fill);
  }
}

void TableCanvas::Hatch(const Region& region, Colour ink) const {
  // Turned by 45 degrees, the hatching is level, and each line lies in one row of strips.
  constexpr Pose kSlant{{}, 45_deg};
  Region turned = region;
  const auto turn = [&](Outline& ring) {
    for (TablePoint& point : ring) point = umpire::ToTable(kSlant, {point.x, point.y});
  };
  for (Patch& patch : turned) {
    turn(patch.outline);
    std::ranges::for_each(patch.holes, turn);
  }
  const auto back = [&](TablePoint point) {
    const LocalPoint local = ToLocal(kSlant, point);
    return TablePoint{local.right, local.forward};
  };
  const Millimetres pitch = LengthOf(9);
  for (const Trapezium& strip : StripsOf(turned)) {
    for (Millimetres y = pitch * std::ceil(strip[0].y / pitch); y < strip[3].y; y += pitch) {
      const double up = (y - strip[0].y) / (strip[3].y - strip[0].y);
      Line(back(Between(strip[0], strip[3], up)), back(Between(strip[1], strip[2], up)), {ink, 1});
    }
  }
}

// Tries a line lower, a line higher, and so on. Nullopt in a crowd.
std::optional<ImVec2> TableCanvas::ClearOfLabels(ImVec2 low, ImVec2 size) const {
  for (const float lines : {0.F, 0.5F, -0.5F, 1.F, -1.F, 1.5F, -1.5F, 2.F}) {
    const ImVec2 moved = low + ImVec2(0, lines * (size.y + Px(2)));
    const auto overlaps = [&](const auto& other) {
      return moved.x < other[1].x && other[0].x < moved.x + size.x && moved.y < other[1].y &&
             other[0].y < moved.y + size.y;
    };
    if (std::ranges::none_of(labels_, overlaps)) return moved;
  }
  return std::nullopt;
}

void TableCanvas::Label(TablePoint point, std::string_view text, const LabelLook& look) const {
  const WithFont font(look.font);
  const std::string shown =
      Ellipsized(text, look.font == Font::kSmall ? Px(170) : size_.x - Px(12));
  const ImVec2 padding(Px(5), Px(2)), size = SizeOf(shown) + padding * 2, at = ToScreen(point);
  const ImVec2 high = corner_ + size_;
  if (at.x < corner_.x || at.y < corner_.y || at.x > high.x || at.y > high.y) return;
  ImVec2 low = at + look.shift - ImVec2(size.x * look.pivot.x, size.y * look.pivot.y);
  // One that stands beside a thing must not be pushed back over it by the canvas's edge.
  const bool is_pushed_back = low.x < corner_.x || low.x + size.x > high.x;
  if (is_pushed_back && look.pivot.x != 0.5F && look.pivot.y == 0.5F) low.y += 1.2F * size.y;
  low = {std::max(std::min(low.x, high.x - size.x), corner_.x),
         std::max(std::min(low.y, high.y - size.y), corner_.y)};
  const std::optional<ImVec2> clear = ClearOfLabels(low, size);
  if (!clear && look.gives_way) return;
  low = clear.value_or(low);
  labels_.push_back({low, low + size});
  List().AddRectFilled(low, low + size, look.fill, Px(4));
  DrawText(List(), low + padding, look.ink, shown);
  Annotate(AnnotationKind::kText, text, low, low + size);
}

}  // namespace umpire::overlay
