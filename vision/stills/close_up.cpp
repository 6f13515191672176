#include "vision/stills/close_up.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "rules/vocabulary/lengths.h"

namespace umpire::vision {
namespace {

using calibration::Canvas;
using calibration::Ink;
using calibration::kWhiteInk;
using calibration::Path;

constexpr double kMostZoom = 14;  // Beyond this a photo is only blur.
constexpr Ink kCasingInk{0, 0, 0, 0.55};

// A place `along` the line from its start, and `aside` to its left.
TablePoint3d BesideLine(const Evidence& evidence, Millimetres along, Millimetres aside = {}) {
  const TableVector line = evidence.to.at - evidence.from.at;
  const Pose start{evidence.from.at, FromRadians(std::atan2(line.x.value, line.y.value))};
  const double share = Length(line) > 0_mm ? std::clamp(along / Length(line), 0.0, 1.0) : 0;
  return {ToTable(start, {-aside, along}),
          evidence.from.height + (evidence.to.height - evidence.from.height) * share};
}

bool ShowsLimit(const Evidence& evidence) {
  return evidence.limit && evidence.length > 0_mm &&
         evidence.limit->length < evidence.length * 1.5 + 40_mm;
}

// With a spot every few millimetres, so that a straight edge bends as the lens bends it.
std::vector<TablePoint3d> SpotsAlong(const std::vector<TablePoint3d>& corners) {
  std::vector<TablePoint3d> spots;
  for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
    const TableVector edge = corners[i + 1].at - corners[i].at;
    const int pieces = 1 + static_cast<int>(std::min(Length(edge) / 10_mm, 1000.0));
    for (int piece = 0; piece < pieces; ++piece) {
      const double share = static_cast<double>(piece) / pieces;
      spots.push_back({corners[i].at + edge * share,
                       corners[i].height + (corners[i + 1].height - corners[i].height) * share});
    }
  }
  if (!corners.empty()) spots.push_back(corners.back());
  return spots;
}

std::vector<TablePoint3d> CornersOf(const EvidenceShape& shape) {
  std::vector<TablePoint3d> corners;
  for (const TablePoint point : shape.points) corners.push_back({point, shape.height});
  if (shape.closed && !corners.empty()) corners.push_back(corners.front());
  return corners;
}

void AddSurroundings(std::vector<TablePoint3d>& spots, TablePoint3d spot, Millimetres reach) {
  for (int quarter = 0; quarter < 4; ++quarter) {
    spots.push_back({ToTable({spot.at, 90_deg * quarter}, {0_mm, reach}), spot.height});
  }
}

// A dark edge keeps a line clear on any ground.
void DrawCased(Canvas& canvas, const Path& path, const calibration::Pen& pen) {
  canvas.Line(path, {pen.width + 2, kCasingInk, pen.dash});
  canvas.Line(path, pen);
}

cv::Point2d DirectionOf(cv::Point2d step) {
  const double length = cv::norm(step);
  return length > 1e-9 ? step / length : cv::Point2d(1, 0);
}

}  // namespace

CloseUp::CloseUp(const Evidence& evidence, const PixelFromTable& pixel_from_table, cv::Rect panel,
                 const std::vector<TablePoint3d>& spots)
    : evidence_(evidence), pixel_from_table_(pixel_from_table), panel_(panel) {
  cv::Rect2d box;
  for (const TablePoint3d spot : spots) {
    if (const auto pixel = pixel_from_table(spot))
      box |= cv::Rect2d(pixel->u - 1, pixel->v - 1, 2, 2);
  }
  if (box.empty()) return;
  centre_ = (box.tl() + box.br()) / 2;
  zoom_ = std::clamp(std::min(panel.width / box.width, panel.height / box.height), 0.02, kMostZoom);
}

std::vector<TablePoint3d> CloseUp::WholeLine(const Evidence& evidence) {
  const Millimetres margin = 22_mm + evidence.length * 0.1;
  std::vector<TablePoint3d> spots;
  AddSurroundings(spots, evidence.from, margin * 1.5);
  AddSurroundings(spots, evidence.to, margin * 1.5);
  if (ShowsLimit(evidence))
    AddSurroundings(spots, BesideLine(evidence, evidence.limit->length), margin);
  for (const EvidenceShape& shape : evidence.shapes) {
    for (const TablePoint3d corner : CornersOf(shape)) {
      const Millimetres away =
          std::min(Distance(corner.at, evidence.from.at), Distance(corner.at, evidence.to.at));
      if (shape.role == ShapeRole::kGuide || away < 130_mm) AddSurroundings(spots, corner, margin);
    }
  }
  return spots;
}

std::vector<TablePoint3d> CloseUp::Around(const Evidence& evidence, TablePoint3d end) {
  std::vector<TablePoint3d> spots;
  AddSurroundings(spots, end, std::max(18_mm, evidence.plus_minus * 2));
  return spots;
}

void CloseUp::PastePhoto(const cv::Mat& photo, cv::Mat& page) const {
  const cv::Point2d half(panel_.width / 2.0, panel_.height / 2.0);
  const cv::Point2d reach = half / zoom_ + cv::Point2d(3, 3);
  const cv::Rect part =
      cv::Rect2d(centre_ - reach, centre_ + reach) & cv::Rect2d({}, cv::Size2d(photo.size()));
  const cv::Rect inside = part & cv::Rect({}, photo.size());
  if (inside.empty()) return;
  cv::Mat source = photo(inside).clone();
  if (zoom_ < 0.8) cv::GaussianBlur(source, source, {}, 0.4 / zoom_);
  cv::cvtColor(source, source, photo.channels() == 1 ? cv::COLOR_GRAY2BGRA : cv::COLOR_BGR2BGRA);
  // OpenCV counts from a pixel's centre, and the canvas from its corner.
  const cv::Point2d shift =
      half - cv::Point2d(0.5, 0.5) + (cv::Point2d(inside.tl()) - centre_) * zoom_;
  cv::Mat panel = page(panel_);
  cv::warpAffine(source, panel, cv::Matx23d(zoom_, 0, shift.x, 0, zoom_, shift.y), panel.size(),
                 cv::INTER_CUBIC, cv::BORDER_CONSTANT, cv::Scalar::all(40));
}

Path CloseUp::PathThrough(const std::vector<TablePoint3d>& spots) const {
  const cv::Point2d middle = cv::Point2d(panel_.tl() + panel_.br()) / 2;
  Path path;
  for (const TablePoint3d spot : SpotsAlong(spots)) {
    const auto pixel = pixel_from_table_(spot);
    if (!pixel) continue;
    const cv::Point2d step = (cv::Point2d(pixel->u, pixel->v) - centre_) * zoom_;
    if (cv::norm(step) < 1e5) path.push_back(middle + step);  // Cairo's numbers wrap far out.
  }
  return path;
}

void CloseUp::DrawShapes(Canvas& canvas, double width) const {
  for (const EvidenceShape& shape : evidence_.shapes) {
    const Ink end_ink = shape.role == ShapeRole::kFrom ? kFromInk : kToInk;
    DrawCased(canvas, PathThrough(CornersOf(shape)),
              {width, shape.role == ShapeRole::kGuide ? Ink{0.75, 1, 0.8} : end_ink,
               shape.assumed ? 7.0 : 0});
  }
}

void CloseUp::DrawLine(Canvas& canvas, double width) const {
  DrawCased(canvas, PathThrough({evidence_.from, evidence_.to}), {width, kWhiteInk});
  for (const auto& [end, ink] : {std::pair(evidence_.from, kFromInk), {evidence_.to, kToInk}}) {
    for (const cv::Point2d at : PathThrough({end})) {
      const Path ring = calibration::EllipsePath(at, {14, 14});
      canvas.Loop(ring, {4, kCasingInk});
      canvas.Loop(ring, {2, ink});
    }
  }
}

// An arc about the line's start, as a tape held there would sweep.
void CloseUp::DrawLimit(Canvas& canvas, double width) const {
  if (!ShowsLimit(evidence_)) return;
  const Millimetres limit = evidence_.limit->length;
  if (limit > evidence_.length) {
    DrawCased(canvas, PathThrough({evidence_.to, BesideLine(evidence_, limit)}), {1, kLimitInk, 4});
  }
  const Millimetres reach = std::min(limit * 0.7, 10_mm + limit * 0.06);
  std::vector<TablePoint3d> arc;
  for (int step = -8; step <= 8; ++step) {
    const Millimetres aside = reach * (step / 8.0);
    const Millimetres along{std::sqrt(limit.value * limit.value - aside.value * aside.value)};
    arc.push_back({BesideLine(evidence_, along, aside).at, BesideLine(evidence_, limit).height});
  }
  const Path path = PathThrough(arc);
  DrawCased(canvas, path, {width, kLimitInk});
  if (path.size() < 2 || !cv::Rect2d(panel_).contains(path.back())) return;
  DrawLabel(canvas, path.back() + DirectionOf(path.back() - path.front()) * 30, "limit", kLimitInk,
            17);
}

// The stretch of the line in which its far end may truly lie.
void CloseUp::DrawBound(Canvas& canvas) const {
  if (evidence_.length <= 0_mm) return;
  const Millimetres least = evidence_.length - evidence_.plus_minus;
  const Millimetres most = evidence_.length + evidence_.plus_minus;
  canvas.Fill(
      {PathThrough({BesideLine(evidence_, least, 5_mm), BesideLine(evidence_, most, 5_mm),
                    BesideLine(evidence_, most, -5_mm), BesideLine(evidence_, least, -5_mm)})},
      {1, 1, 1, 0.45});
}

void CloseUp::DrawLabel(Canvas& canvas, cv::Point2d centre, const std::string& text, Ink ink,
                        double size) const {
  const calibration::Lettering lettering{.size = size,
                                         .bold = true,
                                         .ink = ink,
                                         .wrap = std::min(420, panel_.width - 40) * 1.0,
                                         .most_lines = 1};
  const cv::Size2d box = canvas.SizeOfText(text, lettering) + cv::Size2d(16, 8);
  const cv::Point2d corner(
      std::max(panel_.x + 6.0, std::min(centre.x - box.width / 2, panel_.br().x - box.width - 6)),
      std::max(panel_.y + 6.0,
               std::min(centre.y - box.height / 2, panel_.br().y - box.height - 6)));
  canvas.Fill({calibration::PathOf({corner, box})}, {0, 0, 0, 0.75});
  canvas.Text(corner + cv::Point2d(8, 4), text, lettering);
}

void CloseUp::DrawOverview(Canvas& canvas) const {
  canvas.Inside(panel_, [&] {
    DrawShapes(canvas, 2);
    DrawLine(canvas, 2.5);
    DrawLimit(canvas, 2.5);
    const Path line = PathThrough({evidence_.from, evidence_.to});
    if (line.empty()) return;
    // To the line's right, since the limit's label is on its left; and clear of a short line's
    // ends.
    const cv::Point2d along = DirectionOf(line.back() - line.front());
    const double clear = cv::norm(line.back() - line.front()) < 320 ? 130 : 0;
    const cv::Point2d aside(-along.y * (125 + clear), along.x * (36 + clear));
    DrawLabel(canvas, (line.front() + line.back()) / 2 + aside,
              FormatMeasurement(evidence_.length, evidence_.plus_minus, evidence_.display),
              kWhiteInk, 24);
  });
}

void CloseUp::DrawEnd(Canvas& canvas, ShapeRole end) const {
  const bool is_from = end == ShapeRole::kFrom;
  canvas.Inside(panel_, [&] {
    if (!is_from) DrawBound(canvas);
    DrawShapes(canvas, 1.5);
    DrawLine(canvas, 1.5);
    DrawLimit(canvas, 2);
    DrawLabel(canvas, panel_.tl(), is_from ? evidence_.from_name : evidence_.to_name,
              is_from ? kFromInk : kToInk, 19);
  });
}

}  // namespace umpire::vision
