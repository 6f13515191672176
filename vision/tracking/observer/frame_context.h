// Everything that is known of one frame while the pieces are looked for in it.
#pragma once

#include <optional>
#include <vector>

#include "calibration/bundle/relief.h"
#include "vision/markers/marker_reader.h"
#include "vision/sources/frame.h"
#include "vision/tracking/observer/anchor_tracker.h"
#include "vision/tracking/observer/background_model.h"
#include "vision/tracking/observer/footprint.h"

namespace umpire::vision {

// Where a piece is, or lately was.
struct PieceRegion {
  Footprint footprint;
  bool is_read = false;  // Its marker is read there.
};

struct FrameContext {
  const TableModel& model;
  const ObserverOptions& options;
  const MarkerReader& reader;
  const TableGrid& grid;
  const Frame& frame;
  const AnchorTracker& anchors;
  const calibration::Relief& relief;
  BackgroundModel& background;
  std::vector<PieceRegion> pieces;

  [[nodiscard]] Seconds Now() const { return frame.Time(); }
  [[nodiscard]] const calibration::Camera& Camera() const { return anchors.Fitted().camera; }

  // Clears from `mask`, which covers `cells`, what the pieces account for.
  void EraseReadPieces(cv::Mat1b& mask, cv::Rect cells) const;

  // The other pieces that are read near this one.
  [[nodiscard]] std::vector<Footprint> NeighboursOf(const Footprint& piece) const;

  // Whether a hand is near enough to be holding the piece. The pieces themselves do not count.
  [[nodiscard]] bool IsHandAt(const Footprint& piece) const;
  [[nodiscard]] bool IsHandWithin(const Footprint& piece, Millimetres reach) const;
  // A hand is at it, and is surely one.
  [[nodiscard]] bool MayBeHeld(const Footprint& piece) const;
  // When a hand was last at it.
  [[nodiscard]] std::optional<Seconds> TouchedAt(const Footprint& piece) const;
  // The nearest place to `point`, within a hand's stride, that a hand or what it holds is over.
  [[nodiscard]] std::optional<TablePoint> NearestHand(TablePoint point) const;

 private:
  [[nodiscard]] cv::Mat1b HandsRound(const Footprint& piece, Millimetres reach) const;
};

}  // namespace umpire::vision
