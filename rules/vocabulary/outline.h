// Lines and polygons on the ground plan.
#pragma once

#include <vector>

#include "rules/vocabulary/units.h"

namespace umpire {

// The corners of a simple polygon, in either order, the first not repeated; or of an open line.
using Outline = std::vector<TablePoint>;

// The two ends of a measurement: on the unit judged, and on the other thing or the limit.
struct Span {
  TablePoint from, to;
  bool operator==(const Span&) const = default;
};

// Whether `point` is inside the polygon. A point on its border may go either way.
[[nodiscard]] bool Encloses(const Outline& polygon, TablePoint point);

}  // namespace umpire
