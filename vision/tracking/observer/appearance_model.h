// How a piece and the ground round it looked while it stood there. When its marker can no longer be
// read, this tells a piece that has gone from one that is hidden.
#pragma once

#include <vector>

#include "vision/tracking/observer/frame_context.h"

namespace umpire::vision {

enum class PlaceLooks {
  kAsBefore,  // The piece seems to be there still.
  kHidden,    // Something else is in the way.
  kBare,      // It shows the ground, or another base stands on it.
};

// It is kept in table coordinates, so it outlasts a knock of the camera.
class AppearanceModel {
 public:
  AppearanceModel(const FrameContext& context, const Footprint& piece);

  [[nodiscard]] PlaceLooks Compare(const FrameContext& context, const Footprint& piece) const;

  [[nodiscard]] std::vector<CellColour> OwnColours() const;

  // For a place where the piece was never seen: whether it looks like the ground round it, and that
  // like much of the table.
  [[nodiscard]] static bool IsPlainGround(const FrameContext& context, const Footprint& piece);

  struct Spot {
    TablePoint ground;
    CellColour colour;
  };

 private:
  std::vector<Spot> inside_, around_;
};

}  // namespace umpire::vision
