// Everything that is known of one frame while the pieces are looked at.
#pragma once

#include <vector>

#include "vision/markers/marker_reader.h"
#include "vision/sources/frame.h"
#include "vision/tracking/observer/background_model.h"
#include "vision/tracking/observer/footprint.h"

namespace umpire::vision {

// Where a piece is, or lately was.
struct PieceRegion {
  Footprint footprint;
  bool is_there = false;  // It was read there, at rest.
};

struct FrameContext {
  const TableModel& model;
  const Frame& frame;
  BackgroundModel& scene;
  const MarkerReader& reader;
  const calibration::FittedCamera& fitted;
  std::vector<PieceRegion> claims;

  [[nodiscard]] Seconds Now() const { return frame.Time(); }
  [[nodiscard]] const TableGrid& Grid() const { return scene.Grid(); }
};

// Whether a hand is within a finger's length of the piece. The pieces themselves do not count.
[[nodiscard]] bool IsHandNear(const FrameContext& context, const Footprint& piece);

// The nearest place to `point`, within `reach`, that a hand or what it holds is over.
[[nodiscard]] std::optional<TablePoint> NearestHand(const FrameContext& context, TablePoint point,
                                                    Millimetres reach);

// Where something of the piece's size and `colours` has been put down since `earlier`, which is no
// piece that has been read.
[[nodiscard]] std::optional<TablePoint> FindUnreadArrival(const FrameContext& context,
                                                          const PieceKind& kind,
                                                          const std::vector<CellColour>& colours,
                                                          const cv::Mat3f& earlier);

}  // namespace umpire::vision
