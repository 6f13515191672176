// Turns frames into table events: what has come to rest, and what has been taken off.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "calibration/lens.h"
#include "rules/table/table_event.h"
#include "rules/table/table_model.h"
#include "vision/sources/frame.h"
#include "vision/tracking/options.h"
#include "vision/tracking/table_belief.h"

namespace umpire::calibration {
struct Camera;
}

namespace umpire::vision {

struct CameraView;

struct TrackedEvent {
  TableEvent event;
  Frame frame;  // One that shows it: the piece at rest, or its place bare.
  // Only from one camera of several, for what has come to rest. Whenever the camera has changed, it
  // is of every piece and anchor, and otherwise only of this frame's events.
  std::shared_ptr<const CameraView> view;
};

// Joins a CameraObserver, which says what each frame shows, to a TableBelief, which makes the
// events. One thread at a time. docs/live-play.md tells what it believes, and when.
class Tracker {
 public:
  explicit Tracker(const TableModel& model,
                   const std::optional<calibration::Lens>& lens = std::nullopt,
                   const BelievedTable& believed = {}, const TrackerOptions& options = {});
  Tracker(Tracker&&) noexcept;
  Tracker& operator=(Tracker&&) noexcept;
  ~Tracker();

  // Frames come in time order, at any spacing; one that does not is passed over. The events of one
  // call are in time order. A later call may give an earlier time: a piece that is taken off is
  // timed at its lift, and one that was put down under an arm is known only when the arm leaves.

  [[nodiscard]] std::vector<TrackedEvent> Feed(const Frame& frame);

  // At the end of a recording: the events that were only waiting for other bases of their unit. A
  // base that has been gone for under five seconds is not taken off, and gives a warning.
  [[nodiscard]] std::vector<TrackedEvent> Flush();

  // No event that is still to come will be timed before this. It trails the last frame by a moment,
  // and for longer while a piece is in the hand.
  [[nodiscard]] Seconds CompleteUntil() const;

  // Whether it has no use for more frames like the last, but for one every few seconds.
  [[nodiscard]] bool IsIdle() const;

  // Whether the table looks any different in `frame` than in the last one fed, light and shake
  // apart.
  [[nodiscard]] bool SeesChange(const Frame& frame) const;

  // Null until the anchors have been found. The pointer changes when the camera has moved, at most
  // once a second.
  [[nodiscard]] std::shared_ptr<const calibration::Camera> PresentCamera() const;
  [[nodiscard]] Seconds CameraSince() const;

  // Why the table is not being followed, in words for a player: the anchors cannot be seen, or
  // most markers cannot be read. Empty while it is.
  [[nodiscard]] const std::string& WhyNotTracking() const;

  // kOffTable for a base that has never been seen. One with no marker is as its unit's first that
  // has one.
  [[nodiscard]] Presence PresenceOf(BaseRef base) const;
  [[nodiscard]] Presence PresenceOf(MarkerId token) const;

  // The pieces that are read where they have been reported, each by its first marker.
  [[nodiscard]] std::set<MarkerId> PiecesInView() const;

  // What has been learnt of the ground.
  [[nodiscard]] const calibration::Relief& Ground() const;

  // Markers that other cameras have placed, for one that sees too few anchors.
  void SetLandmarks(std::vector<Anchor> landmarks);

  // What the players should know of the set-up, such as a shifted anchor. Each is given once.
  [[nodiscard]] std::vector<std::string> TakeWarnings();

  // The time of the last frame that was not passed over, and that frame with the masks and each
  // piece's state drawn on it: 8-bit BGR with even sides. It is empty before the first.
  [[nodiscard]] std::optional<Seconds> LastLookedAt() const;
  [[nodiscard]] cv::Mat DebugPicture() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace umpire::vision
