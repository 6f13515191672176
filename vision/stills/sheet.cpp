#include "vision/stills/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "rules/vocabulary/input_error.h"
#include "rules/vocabulary/lengths.h"

namespace umpire::vision {
namespace {

constexpr Millimetres kThickestBase{4};
constexpr Millimetres kFurthestFromSheet{10000};
constexpr double kSigmasInSheetBound = 1.96;

Millimetres HeightOf(const SheetPoint& point) { return point.height.value_or(kThickestBase / 2); }

// One standard deviation. A height that is not given may well be at either end of its range, and
// one that is given was judged by eye or with a rule.
Millimetres HeightSigma(const SheetPoint& point) {
  if (!point.height) return kThickestBase / 2;
  return std::min(*point.height * 0.15, 0.3_mm + *point.height * 0.05);
}

struct SheetLine {
  TablePoint3d from, to;
  Millimetres length, sigma;
};

std::optional<SheetLine> LineBetween(const calibration::Camera& camera, const SheetPoint& from,
                                     const SheetPoint& to) {
  const auto start = Locate(camera, from.pixel, HeightOf(from));
  const auto end = Locate(camera, to.pixel, HeightOf(to));
  if (!start || !end || std::max(Distance(*start, {}), Distance(*end, {})) > kFurthestFromSheet)
    return std::nullopt;
  return SheetLine{{*start, HeightOf(from)}, {*end, HeightOf(to)}, Distance(*start, *end)};
}

// Propagates the covariance of the camera, and the errors of pointing and height, along the line.
std::optional<SheetLine> LineWithSigma(const calibration::FittedCamera& fitted,
                                       calibration::Pixels pointing, const SheetPoint& from,
                                       const SheetPoint& to) {
  std::optional<SheetLine> line = LineBetween(fitted.camera, from, to);
  if (!line) return std::nullopt;
  const TableVector along = line->length > 0_mm
                                ? (line->to.at - line->from.at) * (1 / line->length.value)
                                : TableVector{1_mm, 0_mm};
  const calibration::PositionJacobian start =
      PositionJacobianAt(fitted.camera, line->from.at, line->from.height);
  const calibration::PositionJacobian end =
      PositionJacobianAt(fitted.camera, line->to.at, line->to.height);
  calibration::CameraChange rates{};
  for (std::size_t i = 0; i < rates.size(); ++i) {
    rates[i] = (end.east[i] - start.east[i]) * along.x.value +
               (end.north[i] - start.north[i]) * along.y.value;
  }
  double variance = Covariance(fitted, rates, rates);
  for (const auto& [point, spot] : {std::pair(from, line->from), {to, line->to}}) {
    const auto [u, v] = point.pixel;
    for (const auto& moved :
         {Locate(fitted.camera, {u + pointing.value, v}, spot.height),
          Locate(fitted.camera, {u, v + pointing.value}, spot.height),
          Locate(fitted.camera, point.pixel, spot.height + HeightSigma(point))}) {
      if (!moved) return std::nullopt;
      const TableVector step = *moved - spot.at;
      variance += std::pow(step.x.value * along.x.value + step.y.value * along.y.value, 2);
    }
  }
  line->sigma = {std::sqrt(variance)};
  return line;
}

std::string HeightNote(const SheetPoint& from, const SheetPoint& to) {
  const auto words = [](const SheetPoint& point) {
    return point.height ? FormatLength(*point.height, DisplayUnit::kMillimetres)
                        : "0 to " + FormatLength(kThickestBase, DisplayUnit::kMillimetres);
  };
  if (from.height == to.height)
    return fmt::format("Both points are taken to be {} above the table.", words(from));
  return fmt::format("The points are taken to be {} and {} above the table.", words(from),
                     words(to));
}

std::string_view WhatIsUnsure(const SheetReading& best, const SheetReading& rival) {
  if (rival.paper != best.paper) return "whether the sheet is A4 or Letter";
  return rival.corners == best.corners ? "whether it was zoomed in"
                                       : "which side of the sheet is the long one";
}

}  // namespace

Evidence MeasureOnSheet(const Sheet& sheet, const SheetPoint& from, const SheetPoint& to) {
  const std::optional<SheetLine> line = LineWithSigma(sheet.fitted, sheet.pointing, from, to);
  if (!line) {
    throw InputError(
        "One of those points cannot be on the table that the sheet lies on. Check the points and "
        "their height, or take the photo from more nearly overhead.");
  }
  const calibration::PaperSize size = SizeOf(sheet.paper);
  Evidence evidence{
      .from_name = "A",
      .to_name = "B",
      .from = line->from,
      .to = line->to,
      .shapes =
          {{.points = {{}, {size.width, 0_mm}, {size.width, size.height}, {0_mm, size.height}}}},
      .notes = {fmt::format(
          "The scale is from the sheet outlined in green, taken to be {} ({} × {} mm). {}",
          PaperName(sheet.paper), size.width.value, size.height.value, HeightNote(from, to))}};
  if (sheet.lens_set_aside || sheet.tag_set_aside) {
    evidence.notes.push_back(fmt::format(
        "The {} does not fit the sheet's shape, so it was set aside. Check the paper's size.",
        sheet.lens_set_aside ? "lens file" : "focal length in the photo's tags"));
  }
  Millimetres bound = line->sigma * kSigmasInSheetBound;
  std::string rival_note;
  for (const SheetReading& rival : sheet.rivals) {
    const std::optional<SheetLine> other = LineWithSigma(rival.fitted, sheet.pointing, from, to);
    if (!other || Abs(other->length - line->length) + other->sigma <= bound) continue;
    bound = Abs(other->length - line->length) + other->sigma;
    rival_note = fmt::format("The photo does not show {}, so the bound allows for either.",
                             WhatIsUnsure(sheet, rival));
  }
  if (!rival_note.empty()) evidence.notes.push_back(rival_note);
  SetMeasurement(evidence, line->length, bound);
  return evidence;
}

}  // namespace umpire::vision
