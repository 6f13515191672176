// The pieces that an event is about, each by its first marker.
#pragma once

#include <map>
#include <vector>

#include "rules/table/table_event.h"
#include "rules/table/table_model.h"
#include "vision/markers/pose_estimate.h"

namespace umpire::vision {

struct BoundedPose {
  Pose pose;
  Millimetres plus_minus;
};

[[nodiscard]] std::vector<MarkerId> PiecesOf(const TableModel& model, const TableEvent& event);

// Where it has them come to rest. Empty for any other kind of event.
[[nodiscard]] std::map<MarkerId, BoundedPose> PlacesOf(const TableModel& model,
                                                       const TableEvent& event);

// Puts those that it has where `places` says. A slide's path is kept only if that is nearly where
// it ended.
void SetPlaces(const TableModel& model, const std::map<MarkerId, BoundedPose>& places,
               TableEvent& event);

// Keeps `landmarks` as the markers of the bases that are at rest.
void UpdateLandmarks(const TableModel& model, const TableEvent& event,
                     std::vector<Anchor>& landmarks);

[[nodiscard]] inline MarkerId PieceOf(const TableModel& model, BaseRef base) {
  return model.units[base.unit].bases[base.base].markers.front().id;
}

}  // namespace umpire::vision
