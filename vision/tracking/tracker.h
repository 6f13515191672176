// Turns frames into table events: what has come to rest, and what has been taken off.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "calibration/lens.h"
#include "rules/table/table_event.h"
#include "rules/table/table_model.h"
#include "vision/sources/frame.h"

namespace umpire::calibration {
struct Camera;
}

namespace umpire::vision {

// Where pieces stood when a match was last followed. Those that the first view finds within a
// millimetre or so of there give no event; those whose place is bare are taken off in due course.
struct BelievedTable {
  std::map<BaseRef, Pose> bases;
  std::map<MarkerId, TablePoint> tokens;
};

struct TrackedEvent {
  TableEvent event;
  Frame frame;  // One that shows it: the piece at rest, or its place bare.
};

// One thread at a time. docs/video.md tells what it believes, and when.
class Tracker {
 public:
  explicit Tracker(const TableModel& model,
                   const std::optional<calibration::Lens>& lens = std::nullopt,
                   const BelievedTable& believed = {});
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
  // and by up to five seconds or so while a piece is in the hand.
  [[nodiscard]] Seconds CompleteUntil() const;

  // Whether it has no use for more frames like the last, but for one every few seconds.
  [[nodiscard]] bool IsIdle() const;

  // Whether the table looks any different in `frame` than in the last one fed, light apart.
  [[nodiscard]] bool SeesChange(const Frame& frame) const;

  // Null until the anchors have been found. The pointer changes when the camera is found anew.
  [[nodiscard]] std::shared_ptr<const calibration::Camera> PresentCamera() const;
  [[nodiscard]] Seconds CameraSince() const;

  // Why the table is not being followed, in words for a player: the anchors have not been seen, or
  // not since a knock. Empty while it is.
  [[nodiscard]] const std::string& WhyNoCamera() const;

  // kOffTable for a base that has never been seen. One with no marker is as its unit's first that
  // has one.
  [[nodiscard]] Presence PresenceOf(BaseRef base) const;
  [[nodiscard]] Presence PresenceOf(MarkerId token) const;

  // What the players should know of the set-up, such as a shifted anchor. Each is given once.
  [[nodiscard]] std::vector<std::string> TakeWarnings();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace umpire::vision
