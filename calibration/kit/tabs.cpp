// Each is a plain rectangle, on which the base's place is printed.
#include "calibration/kit/tabs.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "calibration/kit/marks.h"
#include "rules/table/mount.h"

namespace umpire::calibration {
namespace {

constexpr double kNameStrip = 6;
constexpr double kLip = 4;
constexpr double kGrip = 16;       // How far a tab goes under its base.
constexpr double kCardReach = 65;  // From a marker. A larger base has card under only that much.
constexpr Ink kUnderBaseInk{0.88, 0.88, 0.88};
constexpr Pen kFoldPen{0.2, kSmallPrintInk, 1.2};

struct TabMarker {
  MarkerCells cells;
  cv::Point2d centre;
  cv::Rect2d clear;
};

// The origin is the base's centre.
struct Tab {
  std::string name, numbers;
  std::string place;  // Where a flat marker goes, unless that is where its mount usually has it.
  std::optional<Mount> mount;  // None is a card under the whole base, as the game file places it.
  Millimetres marker_size;
  std::vector<TabMarker> markers;
  Path base;
  cv::Rect2d base_box;
  cv::Rect2d body;      // What lies flat.
  cv::Rect2d name_box;  // Empty if the name is only under the base.
  cv::Rect2d card;      // With the lips and the name.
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

cv::Rect2d BodyOf(const Tab& tab) {
  cv::Rect2d markers;
  for (const TabMarker& marker : tab.markers) markers |= marker.clear;
  const cv::Rect2d near = tab.base_box & Inset(markers, -kCardReach);
  const cv::Rect2d whole = near.empty() ? tab.base_box : near;
  if (!tab.mount) return markers | whole;
  switch (*tab.mount) {
    case Mount::kSabot:  // It reaches the front and the left of the base, however large.
      return markers | whole | cv::Rect2d(tab.base_box.tl(), cv::Size2d(1, 1));
    case Mount::kTabBehind:
      return markers | (tab.base_box & (markers - cv::Point2d(0, kGrip)));
    case Mount::kTabBeside:
      return markers | (tab.base_box & (markers - cv::Point2d(kGrip, 0)));
    case Mount::kFlat:
      break;
  }
  return markers |
         SquareAbout(tab.markers.front().centre, 2 * (MarkerReach(tab.marker_size).value + 1));
}

// A box that is taller than wide has its name written along it.
cv::Rect2d NameBoxOf(const Tab& tab, NamePlace place) {
  const cv::Rect2d& body = tab.body;
  if (place == NamePlace::kBeside) return {body.br().x, body.y, kNameStrip, body.height};
  if (place == NamePlace::kUnder && tab.mount != Mount::kFlat) return {};
  return {body.x, body.br().y, body.width, kNameStrip};
}

std::string PlaceInWords(LocalPoint at) {
  std::vector<std::string> ways;
  const auto add = [&](Millimetres far, const char* one_way, const char* other_way) {
    if (Abs(far) >= 0.05_mm)
      ways.push_back(fmt::format("{:.3g} {}", Abs(far).value, far > 0_mm ? one_way : other_way));
  };
  add(at.right, "right", "left");
  add(at.forward, "forward", "back");
  return ways.empty() ? "in the middle" : fmt::format("{}", fmt::join(ways, ", "));
}

Tab TabFor(const TableModel& model, const Base& base, const std::string& name, NamePlace names) {
  const MarkerFamily family(model.marker_family);
  Tab tab{.name = name,
          .mount = base.mount,
          .marker_size = base.marker_size.value_or(model.marker_size)};
  for (const BaseMarker& marker : base.markers) {
    const cv::Point2d centre(marker.at.right.value, -marker.at.forward.value);
    tab.markers.push_back({family.Cells(marker.id), centre,
                           SquareAbout(centre, QuietZoneSide(family, tab.marker_size).value)});
    tab.numbers += fmt::format("{}{}", tab.numbers.empty() ? "no. " : " and ", marker.id.value);
    if (OverlapsBase(base, SquareAbout(centre, tab.marker_size.value))) tab.mount = Mount::kFlat;
  }
  const LocalPoint at = base.markers.front().at;
  if (tab.mount == Mount::kFlat && at != MarkerPlaceOn(Mount::kFlat, base, tab.marker_size))
    tab.place = PlaceInWords(at);
  const cv::Size2d size(base.frontage.value, base.depth.value);
  tab.base_box = {{-size.width / 2, -size.height / 2}, size};
  tab.base = base.shape == BaseShape::kRectangle ? PathOf(tab.base_box) : EllipsePath({}, size);
  tab.body = BodyOf(tab);
  tab.name_box = NameBoxOf(tab, names);
  tab.card = tab.body | tab.name_box;
  if (tab.mount == Mount::kSabot) tab.card |= tab.body - cv::Point2d(kLip, kLip);
  return tab;
}

void DrawPartUnderBase(Canvas& canvas, const Tab& tab) {
  canvas.Inside(tab.body, [&] { canvas.Fill({tab.base}, kUnderBaseInk); });
  const cv::Rect2d under = tab.base_box & tab.body;
  if (under.empty()) return;
  const cv::Rect2d box = Inset(under, std::min(under.width, under.height) * 0.08);
  const double middle = box.x + box.width / 2;
  const double row = std::min(5.0, box.height / 3.6);
  const double top = box.y + (box.height - 3.6 * row) / 2;
  DrawArrow(canvas, {middle, top + 1.2 * row}, {middle, top}, row * 0.7, kSmallPrintInk);
  WriteToFit(canvas, {box.x, top + 1.3 * row, box.width, 1.4 * row}, tab.name,
             {.size = 4, .bold = true});
  WriteToFit(canvas, {box.x, top + 2.7 * row, box.width, 0.9 * row}, tab.numbers,
             {.size = 2.8, .ink = kSmallPrintInk});
}

void DrawNameStrip(Canvas& canvas, const Tab& tab, NamePlace names) {
  const cv::Rect2d& box = tab.name_box;
  const bool upright = box.height > box.width;
  if (names == NamePlace::kUnder || names == NamePlace::kOnBase) {
    canvas.Line({box.tl(), {box.br().x, box.y}}, names == NamePlace::kUnder ? kFoldPen : kCutPen);
  }
  const double length = std::max(box.width, box.height) - 1.5;
  canvas.From((box.tl() + box.br()) / 2, upright ? 90_deg : 0_deg, [&] {
    const double for_place = tab.place.empty() ? 0 : 2.2;
    WriteToFit(canvas, {-length / 2, 0.4 - kNameStrip / 2, length, kNameStrip - 0.8 - for_place},
               tab.name, {.size = 3.6, .bold = true});
    if (tab.place.empty()) return;
    WriteToFit(canvas, {-length / 2, kNameStrip / 2 - 0.3 - for_place, length, for_place},
               tab.place, {.size = 2});
  });
}

void DrawTab(Canvas& canvas, const Tab& tab, NamePlace names) {
  if (tab.mount != Mount::kFlat) DrawPartUnderBase(canvas, tab);
  if (tab.mount == Mount::kSabot) {
    const cv::Rect2d& body = tab.body;
    canvas.Line({{tab.card.x, body.y}, {tab.card.br().x, body.y}}, kFoldPen);
    canvas.Line({{body.x, tab.card.y}, {body.x, tab.card.br().y}}, kFoldPen);
    canvas.Line({tab.card.tl(), body.tl()}, kFoldPen);
  }
  for (const TabMarker& marker : tab.markers) {
    canvas.Fill({PathOf(Inset(marker.clear, 0.6))}, kWhiteInk);
    DrawMarker(canvas, marker.cells, marker.centre, tab.marker_size);
  }
  if (!tab.name_box.empty()) DrawNameStrip(canvas, tab, names);
  canvas.Loop(PathOf(tab.card), kCutPen);
}

bool BaseCoversMargin(const Base& base, const Tab& tab) {
  return tab.mount != Mount::kFlat && std::ranges::any_of(tab.markers, [&](const TabMarker& one) {
           const double half_cell = tab.marker_size.value / one.cells.side / 2;
           return OverlapsBase(base,
                               SquareAbout(one.centre, tab.marker_size.value + 2 * half_cell));
         });
}

std::string AdviceOnMounts(const std::set<std::optional<Mount>>& mounts, bool has_own_places) {
  std::string advice = "Cut on the solid lines, and keep the white round each marker clean.";
  if (mounts.contains(Mount::kSabot)) {
    advice +=
        " Sabot: fold up both dashed lips, and pinch their corner. Stand the base in that corner, "
        "facing the arrow; a dot of tack keeps it there.";
  }
  if (mounts.contains(Mount::kTabBehind) || mounts.contains(Mount::kTabBeside) ||
      mounts.contains(std::nullopt)) {
    advice +=
        " Tab: tack the base onto the grey, centred and facing the arrow, so that it just covers "
        "it.";
  }
  if (mounts.contains(Mount::kFlat)) {
    advice +=
        " Flat marker: lay it on top, in the rear left corner of a rectangle that has room for it, "
        "or else in the middle. Fold its name down over the rear edge, or under.";
  }
  if (has_own_places) {
    advice +=
        " Flat marker with a place under its name: lay it on top, facing the front, with its "
        "centre so many millimetres from the middle of the base.";
  }
  return advice;
}

// What the players should hear of, by the names of the pieces.
struct TabFaults {
  std::vector<std::string> unmarked, crowded, packed_up;

  void Tell(std::vector<std::string>& warnings) const {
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
  }
};

}  // namespace

KitSection TabSection(const TableModel& model, const KitOptions& options,
                      std::vector<std::string>& warnings) {
  KitSection section{"Markers for the bases"};
  std::set<std::optional<Mount>> mounts;
  TabFaults faults;
  bool has_own_places = false;
  const auto is_printed = [&](BaseMarker one) { return options.already_printed.contains(one.id); };
  for (const UnitId id : options.units.empty() ? model.units.Ids() : options.units) {
    const TableUnit& unit = model.units[id];
    const auto marked =
        std::ranges::count_if(unit.bases, [](const Base& base) { return !base.markers.empty(); });
    if (marked == 0) faults.unmarked.push_back(unit.name);
    for (std::size_t i = 0; i < unit.bases.size(); ++i) {
      const Base& base = unit.bases[i];
      if (std::ranges::all_of(base.markers, is_printed)) continue;
      const std::string name =
          marked > 1 || i > 0 ? fmt::format("{} ({})", unit.name, i + 1) : unit.name;
      const Tab tab = TabFor(model, base, name, options.names);
      section.cutouts.push_back({name, tab.card, [tab, names = options.names](Canvas& canvas) {
                                   DrawTab(canvas, tab, names);
                                 }});
      if (tab.place.empty()) mounts.insert(tab.mount);
      has_own_places = has_own_places || !tab.place.empty();
      if (BaseCoversMargin(base, tab)) faults.crowded.push_back(name);
      if (tab.mount != Mount::kFlat && base.height > 1_mm) faults.packed_up.push_back(name);
    }
  }
  faults.Tell(warnings);
  // Pieces of one size stand together, so that their cuts line up.
  std::ranges::stable_sort(section.cutouts, std::greater(), [](const Cutout& cutout) {
    return std::pair(std::round(cutout.bounds.height), std::round(cutout.bounds.width));
  });
  section.advice = AdviceOnMounts(mounts, has_own_places);
  if (!faults.packed_up.empty()) {
    section.advice += fmt::format(
        " The game has the marker of {} raised off the table. Pack it up with card to that height, "
        "or give the base a mount.",
        SomeOf(faults.packed_up));
  }
  return section;
}

}  // namespace umpire::calibration
