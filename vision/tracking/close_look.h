// A second look at pieces that have come to rest, for their height and tilt.
#pragma once

#include <span>

#include "vision/survey/joined_views.h"
#include "vision/tracking/event_places.h"
#include "vision/tracking/observer/camera_observer.h"
#include "vision/tracking/piece_track.h"

namespace umpire::vision {

// The shapes of those of `wanted` that are read at rest in `frame`, which `observer` has just seen.
// With the anchors, it is enough to fit the camera again.
[[nodiscard]] CameraView LookClosely(const CameraObserver& observer, const Frame& frame,
                                     std::span<const PieceTrack> pieces,
                                     const std::set<MarkerId>& wanted, bool with_anchors);

// Learns the ground from the pieces in `view`, and gives the places of those that may not be on the
// level. `shake` is what the frame's alignment adds to a bound.
[[nodiscard]] std::map<MarkerId, BoundedPose> PlacesOnUnevenGround(const TableModel& model,
                                                                   const CameraView& view,
                                                                   Millimetres shake,
                                                                   calibration::Relief& relief);

}  // namespace umpire::vision
