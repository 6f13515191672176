// Chooses where to search for markers. A search costs far more than reading a marker where it lies,
// so it goes only where something has changed.
#pragma once

#include <deque>
#include <optional>
#include <span>

#include "vision/tracking/observer/camera_pose_monitor.h"
#include "vision/tracking/piece_track.h"

namespace umpire::vision {

// What it finds is offered to the pieces and to the pose_monitor, which must outlive it.
class MarkerSearcher {
 public:
  MarkerSearcher(std::span<PieceTrack> pieces, CameraPoseMonitor& pose_monitor)
      : pieces_(pieces), pose_monitor_(pose_monitor) {}

  // Round each piece that is on the move, and wherever the picture has changed and settled.
  void SearchChanges(const FrameContext& context);

  // The whole table: with a new camera, before a base is called taken off, and now and then.
  void SearchAllIfDue(const FrameContext& context);

  void StartAgain();
  [[nodiscard]] bool IsPursuing() const { return is_pursuing_; }
  [[nodiscard]] bool IsUpToDate(const BackgroundModel& scene) const;

 private:
  struct SecondSearch {
    cv::Rect cells;
    Seconds due;
  };

  bool Search(const FrameContext& context, cv::Rect cells);
  [[nodiscard]] bool IsAnyMissing() const;

  std::span<PieceTrack> pieces_;
  CameraPoseMonitor& pose_monitor_;
  std::deque<SecondSearch> second_searches_;
  Seconds changes_searched_at_{-1e9};
  std::optional<Seconds> all_searched_at_;
  bool is_pursuing_ = false;
};

}  // namespace umpire::vision
