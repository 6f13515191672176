// A few earlier pictures of the table, for asking how long a piece that has just been read may have
// stood there. The first is always kept, and the older the rest are, the further apart.
#pragma once

#include <optional>
#include <vector>

#include "vision/tracking/observer/frame_context.h"

namespace umpire::vision {

class PastViews {
 public:
  void Offer(Seconds time, const IlluminationField& light);

  // The piece has stood there since a hand was last near, or else for as long as its place has
  // looked as it now does or has been occluded. Nullopt if that is only a moment.
  [[nodiscard]] std::optional<Seconds> ThereSince(const FrameContext& context,
                                                  const Footprint& piece,
                                                  std::optional<Seconds> touched_at) const;

 private:
  struct PastView {
    Seconds time;
    CellImage colours;
  };
  std::vector<PastView> views_;
};

}  // namespace umpire::vision
