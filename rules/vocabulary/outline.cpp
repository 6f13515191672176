#include "rules/vocabulary/outline.h"

#include <cstddef>

namespace umpire {

bool Encloses(const Outline& polygon, TablePoint point) {
  bool inside = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const TablePoint a = polygon[i];
    const TablePoint b = polygon[(i + 1) % polygon.size()];
    if ((a.y > point.y) != (b.y > point.y) &&
        point.x < a.x + (b.x - a.x) * ((point.y - a.y) / (b.y - a.y))) {
      inside = !inside;
    }
  }
  return inside;
}

}  // namespace umpire
