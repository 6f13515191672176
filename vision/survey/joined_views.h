// Places the pieces by all that one camera or several show, heights and all.
#pragma once

#include <map>
#include <set>
#include <span>

#include "calibration/bundle/bundle.h"
#include "rules/table/table_model.h"
#include "vision/markers/pose_estimate.h"
#include "vision/markers/still_reading.h"

namespace umpire::vision {

// All that is needed of one picture.
struct CameraView {
  calibration::FittedCamera fitted;
  calibration::TableEvidence evidence;  // Without its pieces.
  std::vector<MarkerShape> shapes;      // Of the bases and cards.
};

// Those bases and cards that any of the views shows, each by its first marker.
[[nodiscard]] std::map<MarkerId, calibration::PieceInViews> PiecesIn(
    const TableModel& model, std::span<const CameraView> views);

// Its `seen` is of its first marker, and its `lift` is how far that is from where the game file has
// the ground.
[[nodiscard]] PoseEstimate EstimateOf(const TableModel& model, MarkerId piece,
                                      const calibration::PieceInViews& seen,
                                      const calibration::Footing& footing);

struct JoinedViews {
  calibration::Rig rig;
  std::vector<calibration::FittedCamera> cameras;
  std::map<MarkerId, PoseEstimate> places;  // Of bases and cards, each by its first marker.
  std::set<MarkerId> shared;                // Those that more than one view agrees on.
  std::vector<MarkerId> disputed;           // The views put these in different places.
  std::vector<std::size_t> dissenters;      // Views that disagree on most of what they share.
  calibration::Relief relief;
};

// `known` is what was learnt of the ground before. Returns nullopt if the cameras cannot be fitted.
[[nodiscard]] std::optional<JoinedViews> JoinViews(const TableModel& model,
                                                   std::span<const CameraView> views,
                                                   const calibration::Relief& known = {});

// Null for the marker of a card or an anchor.
[[nodiscard]] const Base* BaseWithMarker(const TableModel& model, MarkerId marker);

}  // namespace umpire::vision
