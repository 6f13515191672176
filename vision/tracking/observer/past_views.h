// A few earlier pictures of the table, for asking how long a piece that has just been read may have
// stood there. The first is always kept, and the older the rest are, the further apart.
#pragma once

#include <optional>
#include <vector>

#include "vision/tracking/observer/frame_context.h"

namespace umpire::vision {

struct ArrivalTimes {
  std::optional<Seconds> touched_at;   // When the hand that may have brought it left.
  std::optional<Seconds> there_since;  // None if it has only just come.
};

class PastViews {
 public:
  void Offer(Seconds time, const IlluminationField& light);

  // The piece has stood there since a hand was last near, or else for as long as its place has
  // looked as it now does or has been occluded; but never since before its place was last seen
  // bare.
  [[nodiscard]] ArrivalTimes DateArrival(const FrameContext& context, const Footprint& piece) const;

 private:
  struct PastView {
    Seconds time;
    CellImage colours;
  };
  std::vector<PastView> views_;
};

}  // namespace umpire::vision
