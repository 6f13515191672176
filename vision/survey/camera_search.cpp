#include "vision/survey/camera_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "vision/markers/marker_height.h"
#include "vision/markers/marker_search.h"
#include "vision/markers/uncalibrated_anchors.h"
#include "vision/survey/anchor_warnings.h"
#include "vision/survey/landmarks.h"

namespace umpire::vision {
namespace {

using calibration::FittedCamera;
using calibration::LaidAnchor;
using calibration::MarkerDetection;
using calibration::TableEvidence;

// The area of the largest triangle that three of these make.
double Spread(const std::vector<Anchor>& anchors) {
  double most = 0;
  for (const Anchor& a : anchors) {
    for (const Anchor& b : anchors) {
      for (const Anchor& c : anchors) {
        const TableVector u = b.pose.at - a.pose.at;
        const TableVector v = c.pose.at - a.pose.at;
        most = std::max(most, (u.x.value * v.y.value - u.y.value * v.x.value) / 2);
      }
    }
  }
  return most;
}

bool AreEnough(const std::vector<LaidAnchor>& laid, const std::vector<Anchor>& stated) {
  std::vector<Anchor> places;
  for (const LaidAnchor& anchor : laid) {
    if (anchor.place) places.push_back(*anchor.place);
  }
  return places.size() >= 4 && Spread(places) > 0.2 * Spread(stated);
}

void SetAnchors(const std::vector<LaidAnchor>& laid, const TableModel& model,
                const MarkerCatalogue& catalogue, TableEvidence& evidence) {
  evidence.anchors.clear();
  for (const auto& [view, place] : laid) {
    if (!place) continue;
    const Anchor stated{view.marker, place->pose, catalogue.markers.at(view.marker).size};
    evidence.anchors.push_back({stated, view, model.table.anchor_error});
  }
}

// Adds the anchors that the outlines missed, and the search under a camera found.
void AddAnchors(const std::vector<MarkerDetection>& views, const std::vector<Anchor>& stated,
                const calibration::Camera& camera, std::vector<LaidAnchor>& laid) {
  for (const MarkerDetection& view : views) {
    const auto own = std::ranges::find(stated, view.marker, &Anchor::marker);
    const auto flat = BackProjectMarker(camera, view, calibration::kCardThickness);
    if (own == stated.end() || !flat) continue;
    const auto is_known = [&](const LaidAnchor& other) { return other.view.marker == view.marker; };
    if (std::ranges::any_of(laid, is_known)) continue;
    const auto holds_place = [&](const LaidAnchor& other) { return other.place == *own; };
    const bool near = Distance(flat->pose.at, own->pose.at) < own->size * 2 &&
                      std::ranges::none_of(laid, holds_place);
    laid.push_back({view, near ? std::optional(*own) : std::nullopt});
  }
}

// The bases' markers. One or two cannot tell a wrong size from a wrong height, and are no evidence.
std::vector<calibration::PieceEvidence> PiecesOf(const std::vector<MarkerDetection>& views,
                                                 const MarkerCatalogue& catalogue,
                                                 const FittedCamera& fitted) {
  std::vector<calibration::PieceEvidence> pieces;
  for (const MarkerDetection& view : views) {
    if (catalogue.markers.at(view.marker).role != MarkerRole::kBase) continue;
    if (const auto sighting = SightingOf(catalogue, fitted, view))
      pieces.push_back({view, sighting->size, sighting->height});
  }
  if (pieces.size() < 3) pieces.clear();
  return pieces;
}

// Looks for the bases' markers at other sizes than the game file gives.
std::vector<calibration::PieceEvidence> PiecesOfAnotherSize(const MarkerCatalogue& catalogue,
                                                            const cv::Mat& grey,
                                                            FittedCamera fitted) {
  std::vector<calibration::PieceEvidence> most;
  for (const double scale : {0.85, 1.18, 0.72, 1.39, 0.61}) {
    fitted.base_print_scale = fitted.print_scale * scale;
    auto pieces = PiecesOf(
        SearchViews(catalogue, grey, fitted, cv::Rect({}, grey.size()), WarpModel::kParallelogram),
        catalogue, fitted);
    if (pieces.size() > most.size()) most = std::move(pieces);
  }
  return most;
}

std::optional<FoundCamera> FitCamera(const TableModel& model, const MarkerCatalogue& catalogue,
                                     const cv::Mat& grey, const UncalibratedAnchors& loose,
                                     const std::optional<calibration::Lens>& lens) {
  const std::vector<Anchor> stated = AnchorsOf(model.table);
  TableEvidence evidence{
      .lens = lens.value_or(calibration::GuessedLens(grey.cols, grey.rows)),
      .lens_trust = lens ? calibration::LensTrust::kMeasured : calibration::LensTrust::kGuessed,
      .camera_height = model.camera_height};
  auto layout =
      MatchAnchors(loose.views, stated, evidence.lens, evidence.lens_trust, loose.mirrored);
  if (!layout) return std::nullopt;
  SetAnchors(layout->anchors, model, catalogue, evidence);
  const auto rough = DiagnoseFit(evidence, layout->camera);
  if (!rough) return std::nullopt;

  const FittedCamera& fitted = rough->fit.fitted;
  const auto views =
      SearchViews(catalogue, grey, fitted, cv::Rect({}, grey.size()), WarpModel::kParallelogram);
  AddAnchors(views, stated, fitted.camera, layout->anchors);
  if (!AreEnough(layout->anchors, stated)) return std::nullopt;
  SetAnchors(layout->anchors, model, catalogue, evidence);
  evidence.pieces = PiecesOf(views, catalogue, fitted);
  if (evidence.pieces.empty() && !model.units.empty())
    evidence.pieces = PiecesOfAnotherSize(catalogue, grey, fitted);
  const auto diagnosis = DiagnoseFit(evidence, fitted.camera);
  if (!diagnosis) return std::nullopt;
  return FoundCamera{*diagnosis, layout->anchors};
}

std::size_t CountInPlace(const FoundCamera& found) {
  return found.diagnosis.fit.fitted.anchors.size() - found.diagnosis.misplaced_anchors.size();
}

}  // namespace

FoundCamera FindCamera(const TableModel& model, const MarkerCatalogue& catalogue,
                       const cv::Mat& grey, const std::optional<calibration::Lens>& lens,
                       Effort effort, std::span<const Anchor> landmarks) {
  const UncalibratedAnchors loose = FindUncalibratedAnchors(catalogue, grey, effort);
  std::optional<FoundCamera> found = FitCamera(model, catalogue, grey, loose, lens);
  // A wrong lens also misleads the matching of anchors and the reading of markers, so all is done
  // again without it.
  const bool has_failed = !found || found->diagnosis.lens_is_wrong;
  if (lens && (has_failed || CountInPlace(*found) < found->anchors.size())) {
    auto without = FitCamera(model, catalogue, grey, loose, std::nullopt);
    if (without && (has_failed || CountInPlace(*without) > CountInPlace(*found) + 1)) {
      found = std::move(without);
      found->diagnosis.lens_is_wrong = true;
    }
  }
  if (!found && !landmarks.empty()) found = FindCameraByLandmarks(model, grey, lens, landmarks);
  if (!found) throw TooFewAnchors(model, loose.views);
  return *found;
}

}  // namespace umpire::vision
