// Where a piece was seen between two rests, and whether it slid there.
#pragma once

#include <optional>
#include <vector>

#include "vision/markers/pose_estimate.h"

namespace umpire::vision {

class SlidePath {
 public:
  void Add(const PoseEstimate& seen);

  // Whether it has been seen plainly in the air, so that following it further tells nothing.
  [[nodiscard]] bool HasFlown() const { return lifted_ >= 2; }

  // How far from where it was first seen it has been.
  [[nodiscard]] Millimetres Extent() const;

  // The corners of its path, without its ends. Nullopt unless it was seen all the way, and on the
  // table: a guess at a path could make a lawful move too long.
  [[nodiscard]] std::optional<std::vector<TablePoint>> Via(TablePoint from, TablePoint to) const;

 private:
  struct Mark {
    TablePoint at;
    Millimetres lift, lift_sigma;
  };
  std::vector<Mark> marks_;
  int lifted_ = 0;
};

}  // namespace umpire::vision
