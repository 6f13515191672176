#include "vision/survey/survey_picture.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "calibration/canvas/canvas.h"
#include "calibration/marker_detection.h"
#include "rules/table/measure.h"

namespace umpire::vision {
namespace {

using calibration::Canvas;
using calibration::Ink;
using calibration::Lettering;
using calibration::Path;

constexpr Ink kFoundInk{0.35, 0.9, 1};
constexpr Ink kTableInk{1, 1, 1, 0.8};
constexpr Ink kFaultInk{1, 0.65, 0.15};
constexpr Ink kBackingInk{0, 0, 0, 0.6};

// Draws things of the table on a picture that is `zoom` times the camera's.
class TableSketch {
 public:
  TableSketch(Canvas& canvas, const calibration::Camera& camera, double zoom, double unit)
      : canvas_(canvas), camera_(camera), zoom_(zoom), unit_(unit) {}

  // Long sides are drawn in short steps, since the lens bends them.
  void Loop(const Outline& outline, Millimetres height, Ink ink, double dash = 0) {
    Path path;
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const TableVector side = outline[(i + 1) % outline.size()] - outline[i];
      const int steps = 1 + static_cast<int>(Length(side) / 40_mm);
      for (int step = 0; step < steps; ++step) {
        if (const auto at = TablePoint3d(outline[i] + side * (1.0 * step / steps), height))
          path.push_back(*at);
      }
    }
    if (path.size() < 2) return;
    canvas_.Loop(path, {2.6 * unit_, kBackingInk, dash * unit_});
    canvas_.Loop(path, {1.2 * unit_, ink, dash * unit_});
  }

  void Square(const Sighting& seen, Ink ink) {
    const Millimetres side = seen.size * 1.5;
    Loop(OutlineOf({.frontage = side, .depth = side}, seen.pose), seen.height, ink);
  }

  void Label(TablePoint point, Millimetres height, const std::string& text, Ink ink) {
    const auto at = TablePoint3d(point, height);
    if (!at) return;
    const Lettering lettering{.size = 10 * unit_, .ink = ink};
    const cv::Size2d size = canvas_.SizeOfText(text, lettering);
    const cv::Size2d whole(camera_.lens.width * zoom_, camera_.lens.height * zoom_);
    const cv::Point2d corner(
        std::max(0.0, std::min(at->x - size.width / 2, whole.width - size.width)),
        std::max(0.0, std::min(at->y - size.height / 2, whole.height - size.height)));
    canvas_.Fill({calibration::PathOf(
                     {corner.x - 2 * unit_, corner.y, size.width + 4 * unit_, size.height})},
                 kBackingInk);
    canvas_.Text(corner, text, lettering);
  }

 private:
  [[nodiscard]] std::optional<cv::Point2d> TablePoint3d(TablePoint point,
                                                        Millimetres height) const {
    const auto pixel = Project(camera_, point, height);
    if (!pixel) return std::nullopt;
    return cv::Point2d(pixel->u + 0.5, pixel->v + 0.5) * zoom_;
  }

  Canvas& canvas_;
  const calibration::Camera& camera_;
  double zoom_, unit_;
};

bool IsWarnedOf(const Survey& survey, MarkerId marker) {
  return std::ranges::any_of(survey.warnings, [&](const SetupWarning& warning) {
    return std::ranges::count(warning.markers, marker) > 0;
  });
}

void SketchSurvey(const TableModel& model, const Survey& survey, TableSketch& sketch) {
  const Table& table = model.table;
  sketch.Loop({{}, {table.width, 0_mm}, {table.width, table.depth}, {0_mm, table.depth}}, 0_mm,
              kTableInk);
  for (const Feature& feature : model.terrain) {
    if (!feature.is_line) sketch.Loop(feature.points, feature.height, kTableInk, 5);
  }
  for (const auto& [ref, place] : survey.bases) {
    const Base& base = model.units[ref.unit].bases[ref.base];
    sketch.Loop(OutlineOf(base, place.pose), place.seen.height, kFoundInk);
  }
  const TablePoint middle{table.width / 2, table.depth / 2};
  for (const Sighting& seen : survey.sightings) {
    const bool is_placed_base = std::ranges::any_of(survey.bases, [&](const LocatedBase& placed) {
      return std::ranges::count(model.units[placed.base.unit].bases[placed.base.base].markers,
                                seen.marker, &BaseMarker::id) > 0;
    });
    const bool at_fault = IsWarnedOf(survey, seen.marker);
    if (is_placed_base && !at_fault) continue;
    const Ink ink = at_fault ? kFaultInk : kFoundInk;
    sketch.Square(seen, ink);
    const Millimetres inwards = (seen.size * 0.75 + 10_mm) * (seen.pose.at.y < middle.y ? 1 : -1);
    sketch.Label(seen.pose.at + TableVector{0_mm, inwards}, seen.height,
                 NameOfMarker(model, seen.marker), ink);
  }
  // Each name goes in front of its base, which shows the facing and leaves the figures clear.
  for (const auto& [ref, place] : survey.bases) {
    const Base& base = model.units[ref.unit].bases[ref.base];
    sketch.Label(ToTable(place.pose, {0_mm, base.depth / 2}), place.seen.height,
                 NameOfMarker(model, place.seen.marker), calibration::kWhiteInk);
  }
}

// Writes the summary and the warnings from `top` down, and returns the height that they take.
double WriteCaption(const TableModel& model, const Survey& survey, Canvas& canvas, double top,
                    double width, double unit) {
  const double margin = 16 * unit;
  Lettering lettering{.size = 17 * unit, .ink = calibration::kWhiteInk, .wrap = width - 2 * margin};
  double height = margin;
  height += canvas.Text({margin, top + height}, SummaryOf(model, survey), lettering).height;
  lettering.ink = kFaultInk;
  constexpr std::size_t kMostWarnings = 12;
  for (std::size_t i = 0; i < std::min(kMostWarnings, survey.warnings.size()); ++i) {
    height += margin / 2;
    height += canvas.Text({margin, top + height}, survey.warnings[i].text, lettering).height;
  }
  return height + margin;
}

}  // namespace

cv::Mat DrawSurvey(const TableModel& model, const Survey& survey, const cv::Mat& photo) {
  const double longer = std::max(photo.cols, photo.rows);
  const double zoom = std::clamp(longer, 1920.0, 4096.0) / longer;
  const double unit = zoom * longer / 1920;
  cv::Mat page;
  cv::resize(photo, page, {}, zoom, zoom, zoom < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
  cv::cvtColor(page, page, cv::COLOR_BGR2BGRA);
  const cv::Rect2d view(0, 0, page.cols, page.rows);
  double caption = 0;
  {
    Canvas canvas(page);
    TableSketch sketch(canvas, survey.fitted.camera, zoom, unit);
    SketchSurvey(model, survey, sketch);
    caption = WriteCaption(model, survey, canvas, view.height, view.width, unit);  // Only measures.
  }
  cv::copyMakeBorder(page, page, 0, cvCeil(caption), 0, 0, cv::BORDER_CONSTANT, {34, 30, 28, 255});
  {
    Canvas canvas(page);
    WriteCaption(model, survey, canvas, view.height, view.width, unit);
  }
  cv::cvtColor(page, page, cv::COLOR_BGRA2BGR);
  return page;
}

}  // namespace umpire::vision
