#include "rules/geometry/disc_tree.h"

namespace umpire::geometry {

void DiscTree::Run::Add(const Box& more) {
  box.Add(more);
  disc = DiscShape(Mix(box.low, box.high, 0.5), Norm(box.high - box.low) / 2 + kLengthEpsilon);
}

void DiscTree::Add(const Shape& thing) {
  const Box box = BoundsOf(thing);
  std::size_t run = count_++;
  for (std::size_t level = 0; run >= kBranches; ++level) {
    if (level == levels_.size()) levels_.emplace_back(1).front().Add(whole_);
    run /= kBranches;
    levels_[level].resize(run + 1);
    levels_[level][run].Add(box);
  }
  whole_.Add(box);
}

}  // namespace umpire::geometry
