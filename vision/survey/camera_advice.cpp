#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "rules/vocabulary/lengths.h"
#include "vision/survey/advice.h"
#include "vision/survey/exactness.h"

namespace umpire::vision {
namespace {

using calibration::FitDiagnosis;
using calibration::FittedCamera;
using Advice = std::optional<SetupWarning>;

std::string Rounded(const TableModel& model, Millimetres length, double step = 1) {
  return FormatLength({std::round(length.value / step) * step}, model.display);
}

// The table's size if its anchors are these shares of their stated distances apart.
std::string TableSize(const TableModel& model, double width_scale, double depth_scale) {
  const std::vector<Anchor> anchors = AnchorsOf(model.table);
  const auto span = [&](Millimetres TablePoint::* axis) {
    const auto [least, most] =
        std::ranges::minmax(anchors, {}, [&](const Anchor& a) { return a.pose.at.*axis; });
    return most.pose.at.*axis - least.pose.at.*axis;
  };
  return fmt::format("{} by {}",
                     Rounded(model, model.table.width + span(&TablePoint::x) * (width_scale - 1)),
                     Rounded(model, model.table.depth + span(&TablePoint::y) * (depth_scale - 1)));
}

Advice WrongTableSize(const TableModel& model, const FitDiagnosis& diagnosis) {
  if (!diagnosis.table_size_is_wrong) return std::nullopt;
  return SetupWarning{
      SetupFault::kTableSize,
      fmt::format("The table size disagrees with the picture: by its anchors the "
                  "table is about {}, and the game "
                  "file says {}. The picture's size has been used, which is less "
                  "exact. Measure the table and "
                  "correct `table.size`, west to east first.",
                  TableSize(model, diagnosis.fit.width_scale, diagnosis.fit.depth_scale),
                  TableSize(model, 1, 1))};
}

Advice WrongPrintScale(const TableModel& model, const FitDiagnosis& diagnosis) {
  if (!diagnosis.print_scale_is_wrong) return std::nullopt;
  const double scale = diagnosis.fit.anchor_scale;
  return SetupWarning{
      SetupFault::kPrintScale,
      fmt::format("The print scale or the table size is wrong: the anchors look {:.1f}% of their "
                  "size. Check the "
                  "ruler on a printed page, and print again at 100% if it is out. If it is true, "
                  "the table is about "
                  "{}: correct `table.size`. Until then every bound is wide enough for both.",
                  100 * scale, TableSize(model, 1 / scale, 1 / scale))};
}

Advice WrongMarkerSize(const TableModel& model, const FoundCamera& found) {
  const double scale = found.diagnosis.fit.piece_scale / found.diagnosis.fit.anchor_scale;
  if (std::abs(scale - 1) < 0.02) return std::nullopt;
  return SetupWarning{
      SetupFault::kPrintScale,
      fmt::format("The markers on the bases look {:.0f}% of their size: about {:.1f} mm where the "
                  "game file says "
                  "{:g} mm. Measure one's black square and correct `markers.size` and `marker_at`, "
                  "or print the "
                  "tabs again at a scale of 100%.",
                  100 * scale, model.marker_size.value * scale, model.marker_size.value)};
}

Advice WrongHeight(const TableModel& model, const FitDiagnosis& diagnosis) {
  if (!diagnosis.height_is_wrong) return std::nullopt;
  return SetupWarning{SetupFault::kCameraHeightWrong,
                      fmt::format("The camera height disagrees with the picture: it looks about {} "
                                  "above the table, and the game "
                                  "file says {}. The picture's has been used. Measure from the "
                                  "lens to the table and correct "
                                  "`camera.height`.",
                                  Rounded(model, diagnosis.fit.fitted.camera.height, 10),
                                  Rounded(model, *model.camera_height))};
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
    calibration::Sway raised = SwayAt(fitted.camera, at, height);
    const calibration::Sway flat = SwayAt(fitted.camera, at, 0_mm);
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
  return SetupWarning{SetupFault::kCameraHeightNeeded,
                      fmt::format("The camera height is needed: this picture cannot tell it, so "
                                  "what stands above the table may be "
                                  "out by {}. Measure from the lens to the table, and put it in "
                                  "the game file as `camera.height`.",
                                  FormatLength(worst, model.display))};
}

Advice WrongLens(const FitDiagnosis& diagnosis) {
  if (!diagnosis.lens_is_wrong) return std::nullopt;
  return SetupWarning{
      SetupFault::kLensDoesNotFit,
      "The lens file does not fit this picture, so the lens was worked out from the markers "
      "instead. "
      "It may be for another camera, zoom or focus: make a new one with `umpire calibrate`."};
}

Advice Mirrored(const FittedCamera& fitted) {
  if (!fitted.camera.mirrored) return std::nullopt;
  return SetupWarning{SetupFault::kMirrored,
                      "The picture is mirrored. It has been read all the same. To see the table "
                      "the right way round, "
                      "turn off mirroring in the camera's settings."};
}

Advice MarkersTooSmall(const TableModel& model, const Exactness& exactness) {
  const calibration::Pixels least = LeastReadableSide(model);
  const auto has_marker = [](const TableUnit& unit) {
    return std::ranges::any_of(unit.bases, [](const Base& base) { return !base.markers.empty(); });
  };
  if (exactness.smallest_marker >= least || std::ranges::none_of(model.units, has_marker))
    return std::nullopt;
  return SetupWarning{SetupFault::kMarkersTooSmall,
                      fmt::format("The markers are too small for this camera: as little as {:.1f} "
                                  "pixels a side, where {:.0f} are "
                                  "needed, so bases may be missed. Print them at {:.0f} mm "
                                  "(`markers.size`), bring the camera nearer, "
                                  "or use more pixels.",
                                  exactness.smallest_marker.value, std::ceil(least.value),
                                  exactness.advised_marker_size.value)};
}

Advice OutOfView(const TableModel& model, const FittedCamera& fitted) {
  const std::vector<TablePoint> spots = SpotsOver(model.table);
  const auto unseen =
      std::ranges::count_if(spots, [&](TablePoint spot) { return !InView(fitted.camera, spot); });
  if (unseen == 0) return std::nullopt;
  return SetupWarning{
      SetupFault::kTableOutOfView,
      fmt::format(
          "About {:.0f}% of the table is outside the picture, and bases there cannot be seen. "
          "Raise the camera or aim it again.",
          std::ceil(100.0 * static_cast<double>(unseen) / static_cast<double>(spots.size())))};
}

}  // namespace

std::vector<SetupWarning> CameraWarnings(const TableModel& model, const FoundCamera& found,
                                         const Exactness& exactness) {
  const FitDiagnosis& diagnosis = found.diagnosis;
  const FittedCamera& fitted = diagnosis.fit.fitted;
  std::vector<SetupWarning> warnings;
  for (const Advice& advice :
       {WrongTableSize(model, diagnosis), WrongPrintScale(model, diagnosis),
        WrongMarkerSize(model, found), WrongLens(diagnosis), WrongHeight(model, diagnosis),
        HeightNeeded(model, fitted), Mirrored(fitted), MarkersTooSmall(model, exactness),
        diagnosis.table_size_is_wrong ? Advice() : OutOfView(model, fitted)}) {
    if (advice) warnings.push_back(*advice);
  }
  return warnings;
}

}  // namespace umpire::vision
