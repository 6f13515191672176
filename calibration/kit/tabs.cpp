// A tab has the shape of its base, so that gluing the two together puts each marker in its place.
#include "calibration/kit/tabs.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "calibration/kit/marks.h"

namespace umpire::calibration {
namespace {

constexpr double kNameStrip = 6;
constexpr double kLongestName = 40;
constexpr double kGlueReach = 65;  // From a marker. A larger base gets a tab under only that much.
constexpr Ink kGlueInk{0.9, 0.9, 0.9};

struct TabMarker {
  MarkerCells cells;
  cv::Point2d centre;
  cv::Rect2d clear;
};

// The origin is the base's centre.
struct Tab {
  std::string name, numbers;
  Millimetres marker_size;
  std::vector<TabMarker> markers;
  bool on_top = false;  // A marker lies over the base, so the tab cannot go under it.
  Path base;
  cv::Rect2d base_box;
  cv::Rect2d name_box;
  bool name_is_loose = false;  // It is a label of its own.
};

cv::Rect2d SquareAbout(cv::Point2d centre, double side) {
  return {centre.x - side / 2, centre.y - side / 2, side, side};
}

cv::Rect2d Inset(cv::Rect2d box, double by) {
  return {box.x + by, box.y + by, box.width - 2 * by, box.height - 2 * by};
}

cv::Point2d NearestIn(cv::Rect2d box, cv::Point2d point) {
  return {std::clamp(point.x, box.x, box.br().x), std::clamp(point.y, box.y, box.br().y)};
}

bool OverlapsBase(const Base& base, cv::Rect2d box) {
  const cv::Point2d nearest = NearestIn(box, {});
  const double across = std::abs(nearest.x) / (base.frontage.value / 2);
  const double along = std::abs(nearest.y) / (base.depth.value / 2);
  return (base.shape == BaseShape::kRectangle ? std::max(across, along)
                                              : std::hypot(across, along)) < 1;
}

cv::Rect2d BoxOfMarkers(const Tab& tab) {
  cv::Rect2d box;
  for (const TabMarker& marker : tab.markers) box |= marker.clear;
  return box;
}

// A box that is taller than wide has its name written along it.
cv::Rect2d NameBoxFor(const Tab& tab, NamePlace place) {
  const cv::Rect2d markers = BoxOfMarkers(tab);
  const cv::Rect2d all = markers | tab.base_box;
  if (place == NamePlace::kBeside) {
    const double length = std::clamp(tab.base_box.height, kNameStrip * 3, kLongestName);
    const bool on_left = markers.br().x > tab.base_box.br().x && markers.x >= tab.base_box.x;
    return {on_left ? all.x - kNameStrip : all.br().x,
            tab.base_box.y + (tab.base_box.height - length) / 2, kNameStrip, length};
  }
  const cv::Rect2d last = std::ranges::max(tab.markers, {}, [](const TabMarker& marker) {
                            return marker.centre.y;
                          }).clear;
  const double length = std::max(last.width, std::min(tab.base_box.width, kLongestName));
  if (place == NamePlace::kOnBase)
    return {all.x + (all.width - length) / 2, all.br().y + 2, length, kNameStrip};
  if (tab.on_top || last.br().y >= tab.base_box.br().y) {
    return {last.x + (last.width - length) / 2, last.br().y, length, kNameStrip};
  }
  return {tab.base_box.x + (tab.base_box.width - length) / 2, all.br().y, length, kNameStrip};
}

Tab TabFor(const TableModel& model, const Base& base, const std::string& name, NamePlace names) {
  const MarkerFamily family(model.marker_family);
  Tab tab{.name = name,
          .marker_size = base.marker_size.value_or(model.marker_size),
          .name_is_loose = names == NamePlace::kOnBase};
  for (const BaseMarker& marker : base.markers) {
    const cv::Point2d centre(marker.at.right.value, -marker.at.forward.value);
    tab.markers.push_back({family.Cells(marker.id), centre,
                           SquareAbout(centre, QuietZoneSide(family, tab.marker_size).value)});
    tab.numbers += fmt::format("{}{}", tab.numbers.empty() ? "no. " : " and ", marker.id.value);
    tab.on_top = tab.on_top || OverlapsBase(base, SquareAbout(centre, tab.marker_size.value));
  }
  const cv::Size2d size(base.frontage.value, base.depth.value);
  const cv::Rect2d whole({-size.width / 2, -size.height / 2}, size);
  const cv::Rect2d near = Inset(BoxOfMarkers(tab), -kGlueReach);
  tab.base_box = (whole & near).empty() ? whole : whole & near;
  tab.base = base.shape == BaseShape::kRectangle ? PathOf(whole) : EllipsePath({}, size);
  for (cv::Point2d& point : tab.base) point = NearestIn(tab.base_box, point);
  tab.name_box = NameBoxFor(tab, names);
  return tab;
}

// The paper that joins `box` to the middle of the base.
cv::Rect2d NeckTo(const Tab& tab, cv::Rect2d box) {
  const cv::Point2d middle = (tab.base_box.tl() + tab.base_box.br()) / 2;
  return box | SquareAbout(middle, 0.01);
}

// The shapes overlap. Outlining them all, and then painting them white, leaves the outer half
// of one cutting line.
void DrawCuttingLine(Canvas& canvas, const Tab& tab) {
  std::vector<Path> paper{tab.base, PathOf(tab.name_box)};
  for (const TabMarker& marker : tab.markers) paper.push_back(PathOf(NeckTo(tab, marker.clear)));
  if (!tab.name_is_loose) {
    paper.push_back(
        PathOf(NeckTo(tab, SquareAbout((tab.name_box.tl() + tab.name_box.br()) / 2, kNameStrip))));
  }
  for (const Path& path : paper) canvas.Loop(path, {0.7, kCutPen.ink});
  for (const Path& path : paper) canvas.Fill({path}, kWhiteInk);
}

void DrawGluePart(Canvas& canvas, const Tab& tab) {
  canvas.Fill({tab.base}, kGlueInk);
  const cv::Rect2d box =
      Inset(tab.base_box, std::min(tab.base_box.width, tab.base_box.height) * 0.08);
  const double middle = box.x + box.width / 2;
  const double row = std::min(4.0, box.height / 5);
  DrawArrow(canvas, {middle, box.y + 1.5 * row}, {middle, box.y}, row * 0.8, kSmallPrintInk);
  if (tab.on_top) return;  // It will show, so it is kept plain.
  const auto write = [&](double line, const std::string& text, bool bold) {
    WriteToFit(canvas, {box.x + box.width * 0.1, box.y + line * row, box.width * 0.8, row}, text,
               {.size = 2.8, .bold = bold, .ink = kSmallPrintInk});
  };
  write(1.7, "front", false);
  write(2.9, tab.name, true);
  write(3.9, tab.numbers, false);
}

void DrawTab(Canvas& canvas, const Tab& tab) {
  DrawCuttingLine(canvas, tab);
  DrawGluePart(canvas, tab);
  for (const TabMarker& marker : tab.markers) {
    canvas.Fill({PathOf(Inset(marker.clear, 0.6))}, kWhiteInk);
    DrawMarker(canvas, marker.cells, marker.centre, tab.marker_size);
  }
  const bool upright = tab.name_box.height > tab.name_box.width;
  const double length = std::max(tab.name_box.width, tab.name_box.height) - 1.5;
  canvas.From((tab.name_box.tl() + tab.name_box.br()) / 2, upright ? 90_deg : 0_deg, [&] {
    WriteToFit(canvas, {-length / 2, 0.2 - kNameStrip / 2, length, kNameStrip - 0.4}, tab.name,
               {.size = 4, .bold = true});
  });
}

bool BaseCoversMargin(const Base& base, const Tab& tab) {
  return !tab.on_top && std::ranges::any_of(tab.markers, [&](const TabMarker& marker) {
    const double half_cell = tab.marker_size.value / marker.cells.side / 2;
    return OverlapsBase(base, SquareAbout(marker.centre, tab.marker_size.value + 2 * half_cell));
  });
}

std::string TabAdvice(bool any_under, bool any_on_top, const std::set<Millimetres>& heights) {
  std::string advice = "Cut on the outer line, and leave the white round each marker clean.";
  if (any_under) advice += " Glue the base onto the grey shape, facing the arrow.";
  if (any_on_top) {
    advice += any_under ? " A tab with its marker on the grey goes on top of the base instead:"
                        : " Lay each tab on top of its base, facing the arrow:";
    advice += " glue the marker there, and trim off the grey.";
  }
  return advice + fmt::format(
                      " The game has each marker {} above the table. If yours lies otherwise, pack "
                      "it up with card, or change its height: bare paper under a base is 0.2 mm.",
                      heights.size() == 1 ? ExactLength(*heights.begin(), DisplayUnit::kMillimetres)
                                          : "some way");
}

}  // namespace

KitSection TabSection(const TableModel& model, const KitOptions& options,
                      std::vector<std::string>& warnings) {
  KitSection section{"Base tabs"};
  std::set<Millimetres> heights;
  std::set<bool> on_top;
  std::vector<std::string> unmarked;
  std::vector<std::string> crowded;
  for (const UnitId id : options.units.empty() ? model.units.Ids() : options.units) {
    const TableUnit& unit = model.units[id];
    const std::size_t before = section.cutouts.size();
    for (std::size_t i = 0; i < unit.bases.size(); ++i) {
      const Base& base = unit.bases[i];
      if (base.markers.empty()) continue;
      const Tab tab = TabFor(
          model, base, unit.bases.size() > 1 ? fmt::format("{} ({})", unit.name, i + 1) : unit.name,
          options.names);
      section.cutouts.push_back({tab.name, BoxOfMarkers(tab) | tab.base_box | tab.name_box,
                                 [tab](Canvas& canvas) { DrawTab(canvas, tab); }});
      heights.insert(base.height);
      on_top.insert(tab.on_top);
      if (BaseCoversMargin(base, tab)) crowded.push_back(tab.name);
    }
    if (section.cutouts.size() == before) unmarked.push_back(unit.name);
  }
  if (!unmarked.empty()) {
    warnings.push_back(
        fmt::format("There is no tab for {}: give a base a marker for the camera to see it.",
                    SomeOf(unmarked)));
  }
  if (!crowded.empty()) {
    warnings.push_back(fmt::format(
        "The base will cover the marker's white margin on {}. Move the marker a few millimetres "
        "further out.",
        SomeOf(crowded)));
  }
  section.advice = TabAdvice(on_top.contains(false), on_top.contains(true), heights);
  return section;
}

}  // namespace umpire::calibration
