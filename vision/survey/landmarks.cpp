#include "vision/survey/landmarks.h"

#include <algorithm>

#include "vision/markers/marker_catalogue.h"
#include "vision/markers/uncalibrated_anchors.h"

namespace umpire::vision {
namespace {

// Each is the furthest in the picture from those before it.
std::vector<calibration::MarkerDetection> WidelySpread(
    std::vector<calibration::MarkerDetection> views) {
  constexpr std::ptrdiff_t kMostLandmarks = 12;
  const std::ptrdiff_t count = std::min(kMostLandmarks, std::ssize(views));
  for (auto next = views.begin() + std::min<std::ptrdiff_t>(1, count);
       next != views.begin() + count; ++next) {
    const auto clearance = [&](const calibration::MarkerDetection& view) {
      double least = std::numeric_limits<double>::max();
      for (auto taken = views.begin(); taken != next; ++taken) {
        least = std::min(
            least, std::hypot(view.centre.u - taken->centre.u, view.centre.v - taken->centre.v));
      }
      return least;
    };
    std::iter_swap(next, std::ranges::max_element(next, views.end(), {}, clearance));
  }
  views.resize(count);
  std::ranges::sort(views, {}, &calibration::MarkerDetection::marker);
  return views;
}

}  // namespace

std::vector<Anchor> LandmarksAmong(const std::map<MarkerId, PoseEstimate>& places) {
  std::vector<Anchor> landmarks;
  for (const auto& [piece, place] : places) {
    if (place.seen.height <= kHighestLandmark)
      landmarks.push_back({place.seen.marker, place.seen.pose, place.seen.size});
  }
  return landmarks;
}

std::optional<FoundCamera> FindCameraByLandmarks(const TableModel& model, const cv::Mat& grey,
                                                 const std::optional<calibration::Lens>& lens,
                                                 std::span<const Anchor> landmarks) {
  constexpr Millimetres kLandmarkSigma{1.5};
  const std::vector<Anchor> anchors = AnchorsOf(model.table);
  TableModel marked{.table = model.table, .marker_family = model.marker_family};
  std::vector<Anchor>& stated = marked.table.anchors = anchors;
  stated.insert(stated.end(), landmarks.begin(), landmarks.end());
  const UncalibratedAnchors loose =
      FindUncalibratedAnchors(MarkerCatalogue(marked), grey, Effort::kThorough);
  const auto stated_for = [&](const calibration::MarkerDetection& view) {
    return *std::ranges::find(stated, view.marker, &Anchor::marker);
  };

  const std::vector<calibration::MarkerDetection> spread = WidelySpread(loose.views);
  std::vector<Anchor> places(spread.size());
  std::ranges::transform(spread, places.begin(), stated_for);
  calibration::TableEvidence evidence{
      .lens = lens.value_or(calibration::GuessedLens(grey.cols, grey.rows)),
      .lens_trust = lens ? calibration::LensTrust::kMeasured : calibration::LensTrust::kGuessed,
      .camera_height = model.camera_height,
      .shape_noise = 3};
  const auto layout =
      MatchAnchors(spread, places, evidence.lens, evidence.lens_trust, loose.mirrored);
  if (!layout) return std::nullopt;
  for (const auto& [view, place] : layout->anchors) {
    if (place && place->marker == view.marker)
      evidence.anchors.push_back({*place, view, kLandmarkSigma, 2_deg});
  }
  std::optional<calibration::TableFit> fit;
  for (;;) {
    if (evidence.anchors.size() < std::max<std::size_t>(4, spread.size() * 2 / 3))
      return std::nullopt;
    fit = FitTable(evidence, layout->camera);
    if (!fit) return std::nullopt;
    const auto worst = std::ranges::max_element(
        fit->anchor_residuals, {}, [](TableVector residual) { return Length(residual); });
    if (Length(*worst) < 3 * kLandmarkSigma) break;
    evidence.anchors.erase(evidence.anchors.begin() + (worst - fit->anchor_residuals.begin()));
  }
  const auto covariance = TableFitCovariance(evidence, *fit);
  if (!covariance) return std::nullopt;

  // Only true anchors stay where they are.
  FoundCamera found{.diagnosis = {.fit = *fit, .evidence = evidence}, .is_by_landmarks = true};
  calibration::FittedCamera& fitted = found.diagnosis.fit.fitted;
  fitted.covariance = *covariance;
  fitted.base_print_scale = fitted.print_scale;
  fitted.anchors.clear();
  found.diagnosis.evidence.anchors.clear();
  for (const calibration::MarkerDetection& view : loose.views) {
    const auto flat = BackProjectMarker(fitted.camera, view, calibration::kCardThickness);
    const Anchor place = stated_for(view);
    if (!flat || std::ranges::count(anchors, place) == 0 ||
        Distance(flat->pose.at, place.pose.at) > place.size)
      continue;
    fitted.anchors.push_back({view.marker, flat->pose, place.size});
    found.anchors.push_back({view, place});
    found.diagnosis.evidence.anchors.push_back({place, view, model.table.anchor_error});
  }
  return found;
}

}  // namespace umpire::vision
