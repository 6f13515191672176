#include "rules/geometry/region.h"

#include <algorithm>

namespace umpire {

bool Contains(const Region& region, TablePoint point) {
  const auto holds = [&](const Outline& outline) { return Encloses(outline, point); };
  return std::any_of(region.begin(), region.end(), [&](const Patch& patch) {
    return holds(patch.outline) && std::none_of(patch.holes.begin(), patch.holes.end(), holds);
  });
}

}  // namespace umpire
