// Measures pieces by the latest view from each of several cameras.
#pragma once

#include <optional>
#include <vector>

#include "vision/survey/joined_views.h"
#include "vision/tracking/event_places.h"

namespace umpire::vision {

// The cameras are fitted together again whenever one has moved or joined.
class JointMeasure {
 public:
  // `model` must outlive this.
  JointMeasure(const TableModel& model, std::size_t cameras, calibration::Relief relief)
      : model_(model), views_(cameras), relief_(std::move(relief)) {}

  // It adds to that camera's last view, or replaces that if the camera has changed.
  void Take(std::size_t camera, const CameraView& view);
  // The piece is no longer where this camera last saw it.
  void Forget(std::size_t camera, MarkerId piece);

  // Leaves out any that no camera has a view of, or on which they disagree.
  [[nodiscard]] std::map<MarkerId, BoundedPose> Measure(const std::vector<MarkerId>& pieces);

  [[nodiscard]] const calibration::Relief& Ground() const { return relief_; }
  // The cameras that were at odds with the others in the last fit.
  [[nodiscard]] const std::vector<std::size_t>& Dissenters() const { return dissenters_; }

 private:
  [[nodiscard]] std::vector<CameraView> KnownViews() const;
  void FitCameras(const std::vector<CameraView>& views);

  const TableModel& model_;
  std::vector<std::optional<CameraView>> views_;
  calibration::Relief relief_;
  std::optional<calibration::Rig> rig_;  // Of those that have a view.
  bool is_fitted_ = false;
  std::vector<std::size_t> dissenters_;
};

}  // namespace umpire::vision
