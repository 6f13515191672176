#include "session/film/table_painter.h"

#include <algorithm>

#include "rules/table/measure.h"

namespace umpire::session {

using calibration::Ink;
using calibration::Path;

Ink InkOf(Rgb colour, double opacity) {
  return {colour.red / 255., colour.green / 255., colour.blue / 255., opacity};
}

cv::Rect TableWithin(const Table& table, cv::Rect room) {
  const double scale = std::min(room.width / table.width.value, room.height / table.depth.value);
  const cv::Size size(std::max(1, cvRound(table.width.value * scale)),
                      std::max(1, cvRound(table.depth.value * scale)));
  return {room.tl() + cv::Point((room.size() - size) / 2), size};
}

cv::Point2d TablePainter::InFrame(TablePoint at) const {
  return {table_.x + at.x.value * Scale(), table_.br().y - at.y.value * Scale()};
}

Path TablePainter::InFrame(const Outline& points) const {
  Path path;
  for (const TablePoint point : points) path.push_back(InFrame(point));
  return path;
}

void TablePainter::DrawGround(bool over_picture) {
  if (!over_picture) canvas_.Fill({calibration::PathOf(table_)}, InkOf(palette::kGround));
  canvas_.Inside(table_, [&] {
    for (const Feature& feature : now_.game.terrain) {
      const Path path = InFrame(feature.points);
      const Rgb tint = ColourOf(feature);
      if (!over_picture && !feature.is_line) canvas_.Fill({path}, InkOf(tint, 0.3));
      feature.is_line ? canvas_.Line(path, {1.5 * boldness_, InkOf(tint)})
                      : canvas_.Loop(path, {0.7 * boldness_, InkOf(tint)});
    }
    for (const sets::TableMark& mark : now_.marks) {
      const calibration::Pen pen{boldness_, InkOf(ColourOf(now_.game, mark))};
      mark.IsLine() ? canvas_.Line(InFrame(mark.points), pen)
                    : canvas_.Loop(InFrame(mark.points), pen);
    }
    for (const Neutral& neutral : now_.game.neutrals) {
      if (neutral.sector.empty()) continue;
      canvas_.Loop(InFrame(neutral.sector),
                   {0.7 * boldness_, InkOf(palette::kNeutral, 0.6), 3 * boldness_});
    }
  });
}

void TablePainter::DrawEmblem(cv::Point2d centre, double radius, Owner owner) {
  const auto at = [&](double x, double y) { return centre + cv::Point2d(x, y) * radius; };
  Path shape{at(-0.8, -0.8), at(0.8, -0.8), at(0.8, 0.8), at(-0.8, 0.8)};
  if (owner == Owner(SideId{0})) shape = calibration::EllipsePath(centre, {2 * radius, 2 * radius});
  if (owner == Owner(SideId{1})) shape = {at(0, -1), at(1.05, 0.85), at(-1.05, 0.85)};
  canvas_.Fill({shape}, InkOf(ColourOf(now_.game, owner)));
}

void TablePainter::DrawUnits(bool over_picture) {
  for (const UnitId unit : now_.game.units.Ids()) {
    const Owner owner = now_.AllegianceOf(unit);
    for (const PlacedBase& placed : now_.state.units[unit].poses) {
      const Base& base = now_.game.units[unit].bases[placed.base];
      const Path path = InFrame(OutlineOf(base, placed.pose));
      canvas_.Loop(
          path, {boldness_, InkOf(ColourOf(now_.game, owner)), placed.assumed ? 2 * boldness_ : 0});
      if (over_picture) continue;
      canvas_.Fill({path}, InkOf(ColourOf(now_.game, owner), 0.25));
      DrawEmblem(InFrame(placed.pose.at),
                 std::min(base.frontage, base.depth).value * Scale() * 0.28, owner);
    }
  }
}

void TablePainter::NameUnits(double size) {
  for (const UnitId unit : now_.game.units.Ids()) {
    const UnitPoses& poses = now_.state.units[unit].poses;
    if (poses.empty()) continue;
    cv::Point2d below = InFrame(poses.front().pose.at);
    for (const PlacedBase& placed : poses) {
      const Path path = InFrame(OutlineOf(now_.game.units[unit].bases[placed.base], placed.pose));
      below.y = std::max(below.y, std::ranges::max(path, {}, &cv::Point2d::y).y + size / 4);
    }
    const std::string& name = now_.game.units[unit].name;
    const calibration::Lettering lettering{
        .size = size,
        .ink = InkOf(ColourOf(now_.game, now_.AllegianceOf(unit))),
        .align = calibration::Align::kCentre};
    const cv::Size2d box = canvas_.SizeOfText(name, lettering) + cv::Size2d(size / 2, 0);
    canvas_.Fill({calibration::PathOf({below - cv::Point2d(box.width / 2, 0), box})},
                 InkOf(palette::kBackground, 0.7));
    canvas_.Text(below, name, lettering);
  }
}

void TablePainter::DrawBases(UnitId unit, const std::vector<Pose>& poses,
                             const calibration::Pen& pen) {
  const std::vector<std::size_t> bases = BasesLeft(now_.game, now_.state, unit);
  for (std::size_t i = 0; i < poses.size() && poses.size() == bases.size(); ++i) {
    canvas_.Loop(InFrame(OutlineOf(now_.game.units[unit].bases[bases[i]], poses[i])), pen);
  }
}

void TablePainter::DrawRuling(const Ruling& ruling) {
  const Ink ink = InkOf(ColourOf(BadgeOf(ruling)));
  const double dash = 2.5 * boldness_;
  if (const auto* fire = std::get_if<action::Fire>(now_.ActionAt(ruling.step))) {
    const double across = 2 * fire->radius.value * Scale();
    canvas_.Loop(calibration::EllipsePath(InFrame(fire->at), {across, across}),
                 {1.5 * boldness_, ink});
  }
  if (!ruling.unit) return;
  DrawBases(*ruling.unit, ruling.began, {0.7 * boldness_, InkOf(palette::kText, 0.8), dash});
  if (ruling.path.size() > 1) canvas_.Line(InFrame(ruling.path), {1.2 * boldness_, ink});
  if (ruling.verdict == Verdict::kLegal) return;
  DrawBases(*ruling.unit, ruling.poses, {1.8 * boldness_, ink});
  if (ruling.remedy)
    DrawBases(*ruling.unit, ruling.remedy->poses, {1.2 * boldness_, InkOf(palette::kLegal)});
  for (const Finding& finding : ruling.findings) {
    if (!finding.nearest) continue;
    canvas_.Line(InFrame(Outline{finding.nearest->from, finding.nearest->to}),
                 {boldness_, ink, dash});
  }
}

}  // namespace umpire::session
