// Bundle adjustment: fits all the cameras, anchors and pieces on one table together.
#pragma once

#include <optional>
#include <span>

#include "calibration/bundle/footing.h"

namespace umpire::calibration {

struct CameraToAdjust {
  FittedCamera start;
  TableEvidence evidence;  // For what is stated of it, and its noise. Its markers are not used.
};

struct Bundle {
  Rig rig;
  std::vector<FittedCamera> cameras;
  Relief relief;
  // For each piece: no one place explains its readings, so it had no part in the fit.
  std::vector<bool> disputed;
};

// `known` is what was learnt of the ground before. Returns nullopt if the cameras are not fixed.
[[nodiscard]] std::optional<Bundle> AdjustBundle(std::span<const CameraToAdjust> cameras,
                                                 std::span<const PieceInViews> pieces,
                                                 const Relief& known);

// One camera, as it has been fitted already.
[[nodiscard]] Rig RigOf(const FittedCamera& fitted, double shape_noise);

// Whether more than one camera has seen it.
[[nodiscard]] bool IsShared(const PieceInViews& piece);

// Whether they have seen it in different places.
[[nodiscard]] bool IsDisputed(const PieceInViews& piece, const OwnFooting& own);

}  // namespace umpire::calibration
