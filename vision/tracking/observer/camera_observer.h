// All that one camera does: it aligns each frame, and says of each piece's place "marker here, this
// well", "bare" or "cannot see". It believes nothing, and makes no events.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "vision/tracking/observation.h"
#include "vision/tracking/observer/camera_pose_monitor.h"
#include "vision/tracking/observer/piece_observer.h"

namespace umpire::vision {

class CameraObserver {
 public:
  // `model` and `specs` must outlive this.
  CameraObserver(const TableModel& model, std::span<const PieceSpec> specs,
                 const std::optional<calibration::Lens>& lens, const ObserverOptions& options);
  CameraObserver(const CameraObserver&) = delete;
  CameraObserver& operator=(const CameraObserver&) = delete;

  // `expected` has one for each spec. Returns nullopt if the camera is not known in this frame.
  [[nodiscard]] std::optional<Observation> Observe(const Frame& frame,
                                                   std::span<const Expectation> expected,
                                                   const calibration::Relief& relief);

  // Whether the table looks any different in `frame` than in the last one, light and shake apart.
  [[nodiscard]] bool SeesChange(const Frame& frame) const;
  // Whether every change has settled and been searched.
  [[nodiscard]] bool IsUpToDate() const;

  [[nodiscard]] CameraPoseMonitor& Pose() { return pose_; }
  [[nodiscard]] const CameraPoseMonitor& Pose() const { return pose_; }
  [[nodiscard]] const TableGrid& Grid() const { return grid_; }
  [[nodiscard]] const MarkerReader& Reader() const { return reader_; }
  // Nullopt until a frame has been aligned.
  [[nodiscard]] const std::optional<BackgroundModel>& Background() const { return background_; }

 private:
  struct RepeatSearch {
    cv::Rect cells;
    Seconds due;
    int tries_left = 0;
  };

  void UpdateBackground(const Frame& frame);
  void ListPieces(FrameContext& context) const;
  bool Search(const FrameContext& context, cv::Rect cells);
  void SearchChanges(const FrameContext& context);
  [[nodiscard]] bool IsFullSearchDue(Seconds now, std::span<const Expectation> expected) const;
  [[nodiscard]] bool IsAnyUnread() const;

  const TableModel& model_;
  ObserverOptions options_;
  MarkerReader reader_;
  TableGrid grid_;
  CameraPoseMonitor pose_;
  std::optional<BackgroundModel> background_;
  PastViews past_;
  std::vector<PieceObserver> pieces_;
  std::deque<RepeatSearch> repeat_searches_;
  std::optional<Seconds> changes_searched_at_, all_searched_at_;
  Seconds surveyed_at_;
};

}  // namespace umpire::vision
