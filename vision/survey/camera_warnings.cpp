#include "vision/survey/camera_warnings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "rules/vocabulary/lengths.h"
#include "vision/survey/exactness.h"

namespace umpire::vision {
namespace {

using calibration::FitDiagnosis;
using calibration::FittedCamera;
using Advice = std::optional<SetupWarning>;

Millimetres Rounded(Millimetres length, double step = 1) {
  return {std::round(length.value / step) / (1 / step)};
}

// The table's size if its anchors are these shares of their stated distances apart.
TableSizeIs ScaledTable(const Table& table, double width_scale, double depth_scale) {
  const std::vector<Anchor> anchors = AnchorsOf(table);
  const auto span = [&](Millimetres TablePoint::* axis) {
    const auto [least, most] =
        std::ranges::minmax(anchors, {}, [&](const Anchor& a) { return a.pose.at.*axis; });
    return most.pose.at.*axis - least.pose.at.*axis;
  };
  return {Rounded(table.width + span(&TablePoint::x) * (width_scale - 1)),
          Rounded(table.depth + span(&TablePoint::y) * (depth_scale - 1))};
}

std::string TableSizeText(TableSizeIs size, DisplayUnit display) {
  return fmt::format("{} by {}", FormatLength(size.width, display),
                     FormatLength(size.depth, display));
}

Advice WrongTableSize(const TableModel& model, const FitDiagnosis& diagnosis) {
  if (!diagnosis.table_size_is_wrong) return std::nullopt;
  const TableSizeIs seen =
      ScaledTable(model.table, diagnosis.fit.width_scale, diagnosis.fit.depth_scale);
  return SetupWarning{
      .fault = SetupFault::kTableSize,
      .text = fmt::format(
          "The table size disagrees with the picture: by its anchors the table is about {}, and "
          "the game says {}. The picture's size has been used, which is less exact. Measure the "
          "table and correct its size.",
          TableSizeText(seen, model.display),
          TableSizeText({model.table.width, model.table.depth}, model.display)),
      .correction = seen};
}

Advice WrongPrintScale(const TableModel& model, const FitDiagnosis& diagnosis) {
  if (!diagnosis.print_scale_is_wrong) return std::nullopt;
  const double scale = diagnosis.fit.fitted.print_scale;
  const TableSizeIs seen = ScaledTable(model.table, 1 / scale, 1 / scale);
  return SetupWarning{
      .fault = SetupFault::kPrintScale,
      .text = fmt::format(
          "The print scale or the table size is wrong: the anchors look {:.1f}% of their size. "
          "Check the ruler on a printed page, and print again at 100% if it is out. If it is true, "
          "the table is about {}: correct its size. Until then every bound is wide enough for "
          "both.",
          100 * scale, TableSizeText(seen, model.display)),
      .correction = seen};
}

Advice WrongMarkerSize(const TableModel& model, const FittedCamera& fitted) {
  const double scale = fitted.base_print_scale / fitted.print_scale;
  if (std::abs(scale - 1) < 0.02) return std::nullopt;
  // Markers are printed in whole millimetres, unless a printer has scaled them.
  const Millimetres measured = model.marker_size * scale;
  const bool is_whole = Abs(Rounded(measured) - measured) < 0.01 * measured;
  const Millimetres seen = Rounded(measured, is_whole ? 1 : 0.1);
  return SetupWarning{
      .fault = SetupFault::kBaseMarkerSize,
      .text = fmt::format(
          "The markers on the bases look {:.0f}% of their size: about {:.1f} mm where the game "
          "says {:g} mm. Print the tabs again at 100%, or measure one and correct their size and "
          "their place on the base.",
          100 * scale, seen.value, model.marker_size.value),
      .correction = MarkerSizeIs{seen}};
}

Advice WrongHeight(const TableModel& model, const FitDiagnosis& diagnosis) {
  if (!diagnosis.height_is_wrong) return std::nullopt;
  const Millimetres seen = Rounded(diagnosis.fit.fitted.camera.height, 10);
  return SetupWarning{
      .fault = SetupFault::kCameraHeightWrong,
      .text = fmt::format(
          "The camera height disagrees with the {}: it looks about {} above the table, and the "
          "game "
          "says {}. Measure from the lens to the table, and correct the height. {}",
          diagnosis.lens_may_be_wrong ? "lens file" : "picture", FormatLength(seen, model.display),
          FormatLength(*model.camera_height, model.display),
          diagnosis.lens_may_be_wrong ? "If it was right, the lens file is for another zoom. Until "
                                        "then every bound is wide enough for both."
                                      : "Until then the picture's is used."),
      .correction = CameraHeightIs{seen}};
}

// What stands above the table is placed by the camera's height, which a view from straight above
// does not show.
Advice HeightNeeded(const TableModel& model, const FittedCamera& fitted) {
  if (model.camera_height) return std::nullopt;
  Millimetres tallest;
  for (const TableUnit& unit : model.units) {
    for (const Base& base : unit.bases) tallest = std::max(tallest, base.height);
  }
  Millimetres worst;
  const auto consider = [&](TablePoint at, Millimetres height) {
    calibration::PositionJacobian raised = PositionJacobianAt(fitted.camera, at, height);
    const calibration::PositionJacobian flat = PositionJacobianAt(fitted.camera, at, 0_mm);
    for (std::size_t i = 0; i < calibration::term::kCount; ++i) {
      raised.east[i] -= flat.east[i];
      raised.north[i] -= flat.north[i];
    }
    const double variance = Covariance(fitted, raised.east, raised.east) +
                            Covariance(fitted, raised.north, raised.north);
    worst = std::max(worst, Millimetres{2 * std::sqrt(variance)});
  };
  for (const Anchor& anchor : fitted.anchors) consider(anchor.pose.at, tallest);
  for (const Feature& feature : model.terrain) {
    for (const TablePoint corner : feature.points) consider(corner, feature.height + tallest);
  }
  if (worst < 1_mm) return std::nullopt;
  return SetupWarning{
      SetupFault::kCameraHeightNeeded,
      fmt::format("The camera height is needed: this picture cannot tell it, so what stands above "
                  "the table may be out by {}. Measure from the lens to the table, and enter it.",
                  FormatLength(worst, model.display))};
}

Advice WrongLens(const FitDiagnosis& diagnosis) {
  if (!diagnosis.lens_is_wrong) return std::nullopt;
  return SetupWarning{SetupFault::kLensDoesNotFit,
                      "The lens file does not fit this picture, so it was set aside, and the lens "
                      "worked out from the markers. It may be for another camera, zoom or focus: "
                      "calibrate the lens again."};
}

Advice Mirrored(const FittedCamera& fitted) {
  if (!fitted.camera.mirrored) return std::nullopt;
  return SetupWarning{SetupFault::kMirrored,
                      "The picture is mirrored. It has been read all the same. To see the table "
                      "the right way round, turn off mirroring in the camera's settings."};
}

Advice MarkersTooSmall(const TableModel& model, const Exactness& exactness) {
  const calibration::Pixels least = LeastReadableSide(model);
  const auto has_marker = [](const TableUnit& unit) {
    return std::ranges::any_of(unit.bases, [](const Base& base) { return !base.markers.empty(); });
  };
  if (exactness.smallest_marker >= least || std::ranges::none_of(model.units, has_marker))
    return std::nullopt;
  return SetupWarning{
      SetupFault::kMarkersTooSmall,
      fmt::format("The markers are too small for this camera: as little as {:.1f} pixels a side, "
                  "where {:.0f} are needed, so bases may be missed. Print them at {:.0f} mm, bring "
                  "the camera nearer, or use more pixels.",
                  exactness.smallest_marker.value, std::ceil(least.value),
                  exactness.advised_marker_size.value)};
}

}  // namespace

Advice OutOfView(const TableModel& model, std::span<const FittedCamera> cameras) {
  const std::vector<TablePoint> spots = SpotsOver(model.table);
  const auto unseen = std::ranges::count_if(spots, [&](TablePoint spot) {
    return std::ranges::none_of(cameras,
                                [&](const FittedCamera& one) { return InView(one.camera, spot); });
  });
  if (unseen == 0) return std::nullopt;
  return SetupWarning{
      SetupFault::kTableOutOfView,
      fmt::format(
          "About {:.0f}% of the table is outside the picture, and bases there cannot be seen. "
          "Raise the camera or aim it again.",
          std::ceil(100.0 * static_cast<double>(unseen) / static_cast<double>(spots.size())))};
}

std::vector<SetupWarning> CameraWarnings(const TableModel& model, const FoundCamera& found,
                                         const Exactness& exactness) {
  const FitDiagnosis& diagnosis = found.diagnosis;
  const FittedCamera& fitted = diagnosis.fit.fitted;
  std::vector<SetupWarning> warnings;
  for (const Advice& advice :
       {WrongTableSize(model, diagnosis), WrongPrintScale(model, diagnosis),
        WrongMarkerSize(model, fitted), WrongLens(diagnosis), WrongHeight(model, diagnosis),
        HeightNeeded(model, fitted), Mirrored(fitted), MarkersTooSmall(model, exactness),
        diagnosis.table_size_is_wrong ? Advice() : OutOfView(model, {&fitted, 1})}) {
    if (advice) warnings.push_back(*advice);
  }
  return warnings;
}

}  // namespace umpire::vision
