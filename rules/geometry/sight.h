// Flat lines of sight past areas and lines that block them.
#pragma once

#include "rules/geometry/obstacle.h"
#include "rules/geometry/region.h"

namespace umpire::geometry {

// It refers to its blockers, which must outlive it.
class Sight {
 public:
  // Keeps those parts of the blockers that matter to lines of sight inside `within`.
  Sight(const std::vector<const Obstacle*>& blockers, const Box& within);

  [[nodiscard]] bool IsOpen() const { return walls_.empty() && blockers_.empty(); }

  // Whether any point of the base can be seen.
  [[nodiscard]] bool Sees(Vec eye, const Shape& base) const;
  [[nodiscard]] bool Sees(Vec eye, const Obstacle& unit) const;

  // The ground inside `within` that any of the eyes sees. Each is inside it, and in no blocker.
  [[nodiscard]] Region VisibleFrom(const Chain& eyes) const;

  struct Wall {
    Vec a, b;
  };

 private:
  Box within_;
  std::vector<Wall> walls_;
  std::vector<const Obstacle*> blockers_;
};

}  // namespace umpire::geometry
