#include "vision/survey/refit.h"

#include <algorithm>
#include <tuple>

#include "calibration/table_fit/anchor_layout.h"
#include "vision/markers/marker_search.h"
#include "vision/markers/uncalibrated_anchors.h"

namespace umpire::vision {
namespace {

using calibration::FittedCamera;
using calibration::TableEvidence;
using calibration::TableFit;

// The old fit's errors do not cancel exactly once the camera points another way.
constexpr Millimetres kLearnedSigma{0.1};
constexpr Millimetres kShifted{0.8};

bool AnyAnchorShifted(const TableFit& fit) {
  return std::ranges::any_of(fit.anchor_residuals,
                             [](TableVector residual) { return Length(residual) > kShifted; });
}

// Leaves out one anchor after another, the one whose going helps most, until the rest agree.
std::optional<FittedCamera> FitToAgreeingAnchors(TableEvidence evidence,
                                                 const calibration::Camera& start) {
  if (evidence.anchors.size() < 3) return std::nullopt;
  auto fit = FitTable(evidence, start);
  while (fit && AnyAnchorShifted(*fit)) {
    if (evidence.anchors.size() == 3) return std::nullopt;
    const TableEvidence all = evidence;
    const calibration::Camera near = fit->fitted.camera;
    fit.reset();
    for (std::size_t i = 0; i < all.anchors.size(); ++i) {
      TableEvidence fewer = all;
      fewer.anchors.erase(fewer.anchors.begin() + static_cast<int>(i));
      const auto other = FitTable(fewer, near);
      if (other && (!fit || other->chi_squared < fit->chi_squared))
        std::tie(fit, evidence) = std::tie(other, fewer);
    }
  }
  const auto covariance = fit ? TableFitCovariance(evidence, *fit) : std::nullopt;
  if (!covariance) return std::nullopt;
  return FittedCamera{fit->fitted.camera, *covariance};
}

TableEvidence EvidenceFor(const FittedCamera& before) {
  return {.lens = before.camera.lens,
          .lens_trust = calibration::LensTrust::kFixed,
          .print_scale = before.print_scale,
          .print_scale_free = true,
          .shape_noise = 3};
}

// The anchors that are still near enough to where `fitted` expects them.
TableEvidence AnchorsInPlace(const MarkerReader& reader, const cv::Mat& grey,
                             const FittedCamera& fitted) {
  TableEvidence evidence = EvidenceFor(fitted);
  for (const Anchor& anchor : fitted.anchors) {
    const auto view = ViewAt(reader.Catalogue(), grey, fitted, anchor.marker, anchor.pose,
                             calibration::kCardThickness);
    if (view) evidence.anchors.push_back({anchor, *view, kLearnedSigma});
  }
  return evidence;
}

std::optional<FittedCamera> FitFromScratch(const MarkerReader& reader, const cv::Mat& grey,
                                           const FittedCamera& before) {
  UncalibratedAnchors loose = FindUncalibratedAnchors(reader.Catalogue(), grey);
  std::erase_if(loose.views, [&](const calibration::MarkerDetection& view) {
    return std::ranges::count(before.anchors, view.marker, &Anchor::marker) == 0;
  });
  TableEvidence evidence = EvidenceFor(before);
  const auto layout =
      MatchAnchors(loose.views, before.anchors, evidence.lens, evidence.lens_trust, loose.mirrored);
  if (!layout) return std::nullopt;
  for (const auto& [view, place] : layout->anchors) {
    if (place && place->marker == view.marker)
      evidence.anchors.push_back({*place, view, kLearnedSigma});
  }
  return FitToAgreeingAnchors(evidence, layout->camera);
}

}  // namespace

std::optional<FittedCamera> RefitCamera(const MarkerReader& reader, const cv::Mat& grey,
                                        const FittedCamera& before) {
  if (grey.size() != cv::Size(before.camera.lens.width, before.camera.lens.height))
    return std::nullopt;
  const TableEvidence in_place = AnchorsInPlace(reader, grey, before);
  std::optional<FittedCamera> fit;
  // A camera that has turned about one anchor leaves the near ones in place, and they alone are a
  // poor guide.
  if (in_place.anchors.size() + 1 < before.anchors.size() || in_place.anchors.size() < 4) {
    fit = FitFromScratch(reader, grey, before);
  }
  if (!fit) fit = FitToAgreeingAnchors(in_place, before.camera);
  if (!fit) return std::nullopt;
  FittedCamera after = before;
  after.camera = fit->camera;
  // The covariance is still mostly the first fit's, in where the anchors truly are.
  for (std::size_t i = 0; i < calibration::term::kCount; ++i) {
    for (std::size_t j = 0; j < calibration::term::kCount; ++j) {
      after.covariance[i][j] += fit->covariance[i][j];
    }
  }
  return after;
}

std::vector<AnchorInView> AnchorsInView(const MarkerReader& reader, const cv::Mat& grey) {
  std::vector<AnchorInView> anchors;
  for (const auto& view : FindUncalibratedAnchors(reader.Catalogue(), grey).views) {
    AnchorInView& anchor = anchors.emplace_back(AnchorInView{view.marker});
    for (std::size_t i = 0; i < 4; ++i) {
      const calibration::PixelPoint a = view.edges[i];
      const calibration::PixelPoint b = view.edges[(i + 3) % 4];
      anchor.corners[i] = {a.u + b.u - view.centre.u, a.v + b.v - view.centre.v};
    }
  }
  return anchors;
}

}  // namespace umpire::vision
