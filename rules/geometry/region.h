// Ground of any shape.
#pragma once

#include <vector>

#include "rules/vocabulary/outline.h"

namespace umpire {

// One connected piece of ground.
struct Patch {
  Outline outline;
  std::vector<Outline> holes;
  bool operator==(const Patch&) const = default;
};

// Patches that do not overlap.
using Region = std::vector<Patch>;

// A point on the border may go either way.
[[nodiscard]] bool Contains(const Region& region, TablePoint point);

}  // namespace umpire
