// Everything that is known of one frame while the pieces are looked at.
#pragma once

#include <vector>

#include "vision/markers/marker_reader.h"
#include "vision/sources/frame.h"
#include "vision/tracking/footprint.h"
#include "vision/tracking/scene.h"

namespace umpire::vision {

// Where a piece is, or lately was.
struct Claim {
  Footprint footprint;
  bool is_there = false;  // It was read there, at rest.
};

struct Glance {
  const TableModel& model;
  const Frame& frame;
  Scene& scene;
  const MarkerReader& reader;
  const calibration::FittedCamera& fitted;
  std::vector<Claim> claims;

  [[nodiscard]] Seconds Now() const { return frame.Time(); }
  [[nodiscard]] const SceneGrid& Grid() const { return scene.Grid(); }
};

// Whether a hand is within a finger's length of the piece. The pieces themselves do not count.
[[nodiscard]] bool IsHandNear(const Glance& glance, const Footprint& piece);

// The nearest place to `point`, within `reach`, that a hand or what it holds is over.
[[nodiscard]] std::optional<TablePoint> NearestHand(const Glance& glance, TablePoint point,
                                                    Millimetres reach);

// Where something of the piece's size and `tints` has been put down since `earlier`, which is no
// piece that has been read.
[[nodiscard]] std::optional<TablePoint> FindUnreadArrival(const Glance& glance,
                                                          const PieceKind& kind,
                                                          const std::vector<Tint>& tints,
                                                          const cv::Mat3f& earlier);

}  // namespace umpire::vision
