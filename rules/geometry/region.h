#pragma once

#include <array>
#include <vector>

#include "rules/game/model/game.h"

namespace umpire {

// One connected piece of ground.
struct Patch {
  Outline outline;
  std::vector<Outline> holes;
  bool operator==(const Patch&) const = default;
};

// Patches that do not overlap.
using Region = std::vector<Patch>;

using Triangle = std::array<TablePoint, 3>;

// A point on the border may go either way.
[[nodiscard]] bool Contains(const Region& region, TablePoint point);

// Triangles that cover the region exactly, for filling it on screen.
[[nodiscard]] std::vector<Triangle> Triangulate(const Region& region);

}  // namespace umpire
