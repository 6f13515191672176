#include "vision/tracking/several/joint_measure.h"

#include <algorithm>

namespace umpire::vision {

void JointMeasure::Take(std::size_t camera, const CameraView& view) {
  std::optional<CameraView>& known = views_[camera];
  if (!known || known->fitted.camera != view.fitted.camera) {
    known = view;
    is_fitted_ = false;
    return;
  }
  for (const MarkerShape& shape : view.shapes) {
    std::erase_if(known->shapes,
                  [&](const MarkerShape& old) { return old.view.marker == shape.view.marker; });
    known->shapes.push_back(shape);
  }
}

void JointMeasure::Forget(std::size_t camera, MarkerId piece) {
  if (!views_[camera]) return;
  const Base* base = BaseWithMarker(model_, piece);
  std::erase_if(views_[camera]->shapes, [&](const MarkerShape& shape) {
    return shape.view.marker == piece ||
           (base != nullptr && shape.view.marker == base->markers.back().id);
  });
}

std::vector<CameraView> JointMeasure::KnownViews() const {
  std::vector<CameraView> views;
  for (const std::optional<CameraView>& view : views_) {
    if (view) views.push_back(*view);
  }
  return views;
}

void JointMeasure::FitCameras(const std::vector<CameraView>& views) {
  const std::optional<JoinedViews> joined = JoinViews(model_, views, relief_);
  rig_.reset();
  dissenters_.clear();
  if (!joined) return;
  for (std::size_t camera = 0, known = 0; camera < views_.size(); ++camera) {
    if (views_[camera] && std::ranges::count(joined->dissenters, known++) > 0)
      dissenters_.push_back(camera);
  }
  if (!dissenters_.empty()) return;
  rig_ = joined->rig;
  relief_ = joined->relief;
}

std::map<MarkerId, BoundedPose> JointMeasure::Measure(const std::vector<MarkerId>& pieces) {
  const std::vector<CameraView> views = KnownViews();
  if (!views.empty() && !std::exchange(is_fitted_, true)) FitCameras(views);
  std::map<MarkerId, BoundedPose> places;
  if (!rig_) return places;
  for (const auto& [id, piece] : PiecesIn(model_, views)) {
    if (std::ranges::count(pieces, id) == 0) continue;
    const auto own = FindOwnFooting(piece, *rig_, relief_);
    if (!own || IsDisputed(piece, *own)) continue;
    if (own->sample) relief_.Add(*own->sample);
    if (const auto footing = FindFooting(piece, *rig_, relief_))
      places[id] = {footing->pose, EstimateOf(model_, id, piece, *footing).plus_minus};
  }
  return places;
}

}  // namespace umpire::vision
