// A first camera, and which anchor lies where, trusting nothing about how they were laid.
#pragma once

#include <optional>
#include <vector>

#include "calibration/table_fit/table_fit.h"

namespace umpire::calibration {

struct LaidAnchor {
  MarkerDetection view;
  // The anchor in whose place it lies: its own, if all is well. None when it is far from all.
  std::optional<Anchor> place;
};

struct AnchorLayout {
  Camera camera;  // Good to a few per cent of the table.
  std::vector<LaidAnchor> anchors;
};

// The anchors' own shapes and sizes show how the plane is tilted and how far apart they are. A
// similarity transform then takes them onto the `stated` places. `views` are of stated anchors, in
// order of id, which may repeat. Returns nullopt unless three or more of them match places.
[[nodiscard]] std::optional<AnchorLayout> MatchAnchors(const std::vector<MarkerDetection>& views,
                                                       const std::vector<Anchor>& stated,
                                                       const Lens& lens, LensTrust lens_trust,
                                                       bool mirrored);

}  // namespace umpire::calibration
