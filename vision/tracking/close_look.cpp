#include "vision/tracking/close_look.h"

#include <algorithm>

#include "vision/markers/marker_catalogue.h"
#include "vision/markers/marker_search.h"

namespace umpire::vision {

CameraView LookClosely(const CameraObserver& observer, const Frame& frame,
                       std::span<const PieceTrack> pieces, const std::set<MarkerId>& wanted,
                       bool with_anchors) {
  // A video's coding bends a shape by more than its pixels' scatter shows.
  constexpr double kLeastShapeNoise = 1.6;
  const MarkerCatalogue& catalogue = observer.Reader().Catalogue();
  CameraView view{observer.Pose().Aligned().Fitted(), observer.Pose().Evidence()};
  view.evidence.shape_noise = std::max(view.evidence.shape_noise, kLeastShapeNoise);
  for (const PieceTrack& piece : pieces) {
    const std::optional<MarkerReading>& reading = piece.LastObservation().marker;
    if (!reading || !piece.IsReadAtRest() || !wanted.contains(piece.Spec().FirstMarker())) continue;
    for (const BaseMarker& marker : piece.Spec().base.markers) {
      Sighting seen = reading->place.seen;
      seen.marker = marker.id;
      seen.pose = {ToTable(reading->place.pose, marker.at), reading->place.pose.facing};
      if (const auto shape = ReadShape(catalogue, frame.Grey(), view.fitted, seen))
        view.shapes.push_back(*shape);
    }
  }
  for (calibration::AnchorEvidence anchor : std::exchange(view.evidence.anchors, {})) {
    const auto now = std::ranges::find(view.fitted.anchors, anchor.stated.marker, &Anchor::marker);
    if (!with_anchors || now == view.fitted.anchors.end()) continue;
    const auto seen = ViewAt(catalogue, frame.Grey(), view.fitted, now->marker, now->pose,
                             calibration::kCardThickness, WarpModel::kParallelogram);
    if (!seen) continue;
    anchor.view = *seen;
    if (Distance(now->pose.at, anchor.stated.pose.at) >
        4 * anchor.place_sigma.value_or(0_mm) + 1_mm)
      anchor.place_sigma.reset();
    view.evidence.anchors.push_back(anchor);
  }
  return view;
}

std::map<MarkerId, BoundedPose> PlacesOnUnevenGround(const TableModel& model,
                                                     const CameraView& view, Millimetres shake,
                                                     calibration::Relief& relief) {
  const calibration::Rig rig = RigOf(view.fitted, view.evidence.shape_noise);
  std::map<MarkerId, calibration::PieceInViews> pieces = PiecesIn(model, {&view, 1});
  std::erase_if(pieces, [&](const auto& piece) {
    const auto own = FindOwnFooting(piece.second, rig, relief);
    if (own && own->sample) relief.Add(*own->sample);
    return !own;
  });
  std::map<MarkerId, BoundedPose> places;
  for (const auto& [id, piece] : pieces) {
    const auto flat =
        BackProjectMarker(view.fitted.camera, piece.readings.front().view, piece.level);
    if (!flat || !relief.IsUnevenNear(flat->pose.at)) continue;
    const auto footing = FindFooting(piece, rig, relief);
    if (!footing || footing->chance_of_level > 0.99) continue;
    places[id] = {footing->pose,
                  Length({EstimateOf(model, id, piece, *footing).plus_minus, shake})};
  }
  return places;
}

}  // namespace umpire::vision
