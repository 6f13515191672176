#include "rules/table/terrain.h"

namespace umpire {

Millimetres GroundHeight(const IdVector<Feature>& terrain, TablePoint point) {
  Millimetres height;
  for (const Feature& feature : terrain) {
    if (!feature.is_line && feature.height > height && Encloses(feature.points, point)) {
      height = feature.height;
    }
  }
  return height;
}

}  // namespace umpire
