#include "rules/table/terrain.h"

#include <array>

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

Feature FeatureOfKind(TerrainKind kind) {
  static const std::array<Feature, kTerrainKinds> kUsual{{
      {.name = "Wood", .going = GoingTable{Going::kDifficult}, .blocks_sight = true},
      {.name = "Hill", .blocks_sight = true, .height = 40_mm},
      {.name = "Town", .going = GoingTable{Going::kVeryDifficult}, .blocks_sight = true},
      {.name = "River", .going = GoingTable{Going::kImpassable}},
      {.name = "Road", .going = GoingTable{Going::kGood}},
      {.name = "Wall", .is_line = true, .barrier = true},
      {.name = "Hedge", .is_line = true, .blocks_sight = true, .barrier = true},
      {.name = "Marsh", .going = GoingTable{Going::kDifficult}},
      {.name = "Bridge", .going = GoingTable{Going::kGood}},
  }};
  Feature feature = kUsual.at(static_cast<std::size_t>(kind));
  feature.kind = kind;
  return feature;
}

}  // namespace umpire
